#pragma once

#include <array>
#include <cstdint>

#include "device/cpu/execute/paths.h"

namespace kernelpad::cpu {

// One warp's part of a warp-wide instruction, with an element for each of its lanes.
struct WarpView {
  std::array<const uint32_t*, 2> in;
  uint32_t* result;
  uint8_t* flag;
};

// Sets `result`, and `flag` if it has one, for each of `lanes`: those that take part.
using Collective = void (*)(WarpView warp, uint32_t lanes);

// Where the lanes of a warp-wide instruction wait for each other. They may come from different
// places in the code, so each leaves its operands here, and collects its result afterwards.
struct Meeting {
  alignas(64) std::array<uint32_t, wave_lanes> result;
  std::array<uint8_t, wave_lanes> flag;
  std::array<std::array<uint32_t, wave_lanes>, 2> in;
  std::array<uint32_t, wave_lanes> members;
  std::array<Collective, wave_lanes> collective;
  Mask waiting;

  // Does the instruction for each set of members that is all here or has exited, and releases it.
  void settle(Paths& paths);
};

}  // namespace kernelpad::cpu
