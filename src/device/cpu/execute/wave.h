#pragma once

#include <vector>

#include "device/cpu/alignment.h"
#include "device/cpu/execute/context.h"
#include "device/cpu/execute/meeting.h"
#include "device/cpu/execute/paths.h"
#include "device/cpu/execute/stack.h"

namespace kernelpad::cpu {

class Block;

// Why a wave or a block stopped running, from the least pressing reason to the most.
enum class Pause : uint8_t {
  idle,     // it has ended, or waits for other threads of its block
  polling,  // it seems to wait for memory to change
  tired,    // it used up its fuel
};

// Up to 256 threads of a block, and their registers. An op runs for all its active lanes at once.
class Wave {
 public:
  Wave(Block& owner, const Context& launch_context, unsigned first, unsigned count);

  // For another block of the same launch.
  void start(const ThreadPlace& place);

  Pause run();

  Register& operator[](Slot slot) { return registers_[slot]; }
  const Register& operator[](Slot slot) const { return registers_[slot]; }
  uint64_t value(Slot slot, unsigned lane) const;

  // The register's lanes, of which at least the active groups hold its value.
  template <typename T>
  const T* read(Slot slot) {
    store(registers_[slot], paths.groups());
    return lanes_of<T>(registers_[slot]);
  }

  // Whether a write may spoil the lanes that are not active.
  bool may_overwrite(Slot slot) const {
    return paths.converged() || registers_[slot].lifetime == Lifetime::temporary ||
           !needed_by_others(slot);
  }

  // These four write the active lanes.
  [[gnu::always_inline]] void assign(Slot slot, const Affine& value) {
    if (!may_overwrite(slot)) [[unlikely]] {
      merge(slot, value.base, value.step_x, value.step_y);
      return;
    }
    Register& target = registers_[slot];
    target.value = value;
    target.shape = (value.step_x | value.step_y) == 0 ? uniform : affine;
    target.stored = 0;
  }
  void assign_lanes(Slot slot, const void* values);

  // The caller writes the active lanes of the result, and no others. Not for a wave of one lane,
  // whose registers must stay uniform.
  template <typename T>
  T* open(Slot slot) {
    if (!may_overwrite(slot)) {
      store(registers_[slot], paths.alive().groups());
    }
    return overwrite<T>(slot);
  }

  // Like `open`, where `may_overwrite` holds.
  template <typename T>
  T* overwrite(Slot slot) {
    Register& target = registers_[slot];
    target.shape = varying;
    target.stored = all_groups;
    return lanes_of<T>(target);
  }

  // Sends the active lanes from `op` to the start of a basic block. Going back costs fuel.
  const Op* follow(const Op& op, uint32_t target_index) {
    const Op* target = code + target_index;
    if (target <= &op) {
      fuel_ -= op.constant;
      if (fuel_ < 0) [[unlikely]] {
        return rest(target);
      }
    }
    return paths.go(target);
  }

  void burn(int64_t fuel) { fuel_ -= fuel; }

  // Notes an access by which these lanes may be waiting for others. It is `fruitless` if it changed
  // nothing, as the accesses of a spin loop do.
  void poll(bool fruitless) {
    polled_ = true;
    burn(fruitless ? full_tank / 8 : 0);
  }

  Block& block;
  const Context& context;
  const Op* const code;
  const unsigned first_thread;
  const unsigned lanes;
  const Geometry geometry;
  Paths paths;
  Stack stack;
  Meeting meeting;
  // For use within one op.
  alignas(cache_line) std::array<uint64_t, wave_lanes> scratch;
  std::array<std::byte*, wave_lanes> pointers;
  std::array<std::array<uint64_t, group_lanes>, 5> broadcasts;

 private:
  // In ops: few enough that a turn is over in a few milliseconds at worst.
  static constexpr int64_t full_tank = 2048;

  template <typename T>
  T* lanes_of(const Register& source) const {
    return reinterpret_cast<T*>(storage_.data() + source.offset);
  }

  void store(Register& source, GroupSet groups) {
    if (const GroupSet missing = groups & ~source.stored; missing != 0) {
      context.routines[source.bytes].spread(lanes_of<void>(source), source.value, geometry,
                                            missing);
      source.stored |= missing;
    }
  }

  bool needed_by_others(Slot slot) const;
  // Takes the parts one by one, so that `assign` can keep them in registers.
  void merge(Slot slot, uint64_t base, uint64_t step_x, uint64_t step_y);
  void set_special(const Special& special, ThreadPlace place);
  const Op* rest(const Op* target);

  std::vector<Register> registers_;
  AlignedBytes storage_;
  Mask all_lanes_;
  int64_t fuel_ = 0;
  bool polled_ = false;
  Pause pause_ = Pause::idle;
};

}  // namespace kernelpad::cpu
