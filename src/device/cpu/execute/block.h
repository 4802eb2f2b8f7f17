#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/cpu/execute/barriers.h"

namespace kernelpad::cpu {

// A resident block. All its state is here and none on the host's stack, so any number can wait.
class Block {
 public:
  explicit Block(const Context& context);

  // Makes this the launch's `index`th block, at its first instruction.
  void start(uint64_t index);

  // Runs for one turn. The block has ended once this returns Pause::idle.
  Pause run();

  uint64_t index() const { return index_; }
  Dim3 place() const { return place_; }
  const Wave& wave_of(unsigned thread) const { return *waves_[thread / wave_lanes]; }

  // Empty if no array has that slot.
  std::span<std::byte> shared_array(uint32_t slot) const {
    return slot < shared_arrays_.size() ? shared_arrays_[slot] : std::span<std::byte>();
  }

  Barriers barriers;
  std::string output;
  std::optional<Finding> fault;  // the first; a wave stops at its own, and the others go on

 private:
  Pause run_wave(Wave& wave);

  const Context& context_;
  std::vector<std::span<std::byte>> shared_arrays_;
  size_t shared_bytes_;
  AlignedBytes shared_;
  Waves waves_;
  uint64_t index_ = 0;
  Dim3 place_;
};

}  // namespace kernelpad::cpu
