#pragma once

#include <array>
#include <cstdint>

#include "device/cpu/execute/register.h"
#include "device/cpu/options.h"

namespace kernelpad::cpu {

// Addresses that are good for accesses of one size, and where they are on the host.
struct Span {
  uint64_t first = 0;
  uint64_t last = 0;          // the highest good offset from `first`
  uint64_t misalignment = 0;  // the bits that an offset must not have
  std::byte* host = nullptr;
};

// The loops over lanes that all ops share, for registers of one size, in one instruction set.
struct LaneRoutines {
  void (*spread)(void* to, const Affine& value, const Geometry& geometry, GroupSet groups);
  void (*blend)(void* to, const void* from, const Mask& lanes);
  // Turns the addresses' bits in `width` into pointers. Returns whether all of `lanes` are good.
  bool (*translate)(std::byte** to, const void* addresses, uint64_t width, const Span& span,
                    const Mask& lanes);
};

// By the register's size in bytes.
std::array<LaneRoutines, 9> lane_routines(InstructionSet set);

}  // namespace kernelpad::cpu
