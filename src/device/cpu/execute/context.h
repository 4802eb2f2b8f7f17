#pragma once

#include <atomic>
#include <vector>

#include "device/cpu/execute/lane_routines.h"
#include "device/cpu/execute/program.h"
#include "device/cpu/host/global_memory.h"

namespace kernelpad::cpu {

// What all the blocks of a launch share.
struct Context {
  const Program& program;
  const Launch& launch;
  const GlobalMemory& memory;
  std::array<LaneRoutines, 9> routines;
  Observer* observer = nullptr;
  Address grid_workspace = 0;         // where a cooperative grid keeps its barrier
  std::atomic<int64_t>& output_room;  // in bytes; below zero once text has been lost

  std::vector<std::byte> parameters;
  bool parallel = false;  // whether several host threads are running blocks

  const Op* code() const {
    return (launch.block.volume() == 1 ? program.scalar_ops : program.ops).data();
  }
};

// The x, y and z of the `index`th item of `size`.
inline Dim3 coordinates(uint64_t index, Dim3 size) {
  if (index < size.x) {
    return {static_cast<uint32_t>(index), 0, 0};
  }
  const uint32_t row = index / size.x;
  return {static_cast<uint32_t>(index % size.x), row % size.y, row / size.y};
}

}  // namespace kernelpad::cpu
