#pragma once

#include <vector>

#include "device/cpu/execute/program.h"

namespace kernelpad::cpu {

enum class PathState : uint8_t {
  ready,
  sleeping,  // in a loop that polls memory, until the wave's next turn
  at_barrier,
  meeting,  // waiting for other lanes of the warp
};

// Lanes that are not running, and the start of the basic block where they will go on.
struct Path {
  Mask lanes;
  const Op* op = nullptr;
  PathState state = PathState::ready;
};

// Which lanes of a wave run. The ready path with the lowest op goes first, and paths that reach the
// same op join. Ops are laid out so that this brings diverged lanes back together.
class Paths {
 public:
  // Makes `lanes` alive and active.
  void start(const Mask& lanes);

  const Mask& active() const { return active_; }
  GroupSet groups() const { return groups_; }
  bool groups_are_whole() const { return groups_are_whole_; }
  const Mask& alive() const { return alive_; }
  bool converged() const { return parked_.empty(); }
  const std::vector<Path>& parked() const { return parked_; }
  bool has_ready() const { return lowest_ready_ != none(); }

  // These return the op to run next, having made its lanes the active ones; null if none is ready.
  const Op* go(const Op* target) {
    return target < lowest_ready_ ? target : wait(target, PathState::ready);
  }
  const Op* wait(const Op* target, PathState state);
  const Op* pick();

  // Leaves the active lanes at `target`. Nothing may run until `pick`.
  void suspend(const Op* target, PathState state) { add(target, active_, state); }

  // Takes `lanes` out of the active ones, to go on from `target` later.
  void park(const Op* target, const Mask& lanes);

  // Makes those of `lanes` that are in `state` ready.
  void release(PathState state, const Mask& lanes);

  void exit_active();

  // Leaves nothing to run, without letting the lanes count as exited.
  void halt();

 private:
  static const Op* none() { return reinterpret_cast<const Op*>(UINTPTR_MAX); }

  void activate(const Mask& lanes);
  void add(const Op* op, const Mask& lanes, PathState state);

  Mask active_;
  GroupSet groups_ = 0;
  bool groups_are_whole_ = false;
  const Op* lowest_ready_ = none();
  std::vector<Path> parked_;
  Mask alive_;
};

}  // namespace kernelpad::cpu
