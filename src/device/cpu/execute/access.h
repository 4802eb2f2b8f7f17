#pragma once

#include <cstddef>
#include <cstdint>

#include "device/cpu/execute/wave.h"

// The only way from an address in a register to a host pointer.
namespace kernelpad::cpu {

enum class Use : uint8_t { read, write, update };

struct alignas(4) Request {
  uint8_t bytes = 1;  // a power of two up to 16, and the alignment
  uint8_t element_bytes = 1;
  Use use = Use::read;
};

// Where each active lane's bytes are: listed in `pointers`, or else affine in the lane's place.
struct Access {
  std::byte* base = nullptr;
  int64_t step_x = 0;
  int64_t step_y = 0;
  const Geometry* geometry = nullptr;
  std::byte* const* pointers = nullptr;

  bool is_uniform() const { return pointers == nullptr && (step_x | step_y) == 0; }
  std::byte* row(unsigned group) const {
    return base + step_x * geometry->x[group] + step_y * geometry->y[group];
  }

  // Calls `visit(lane, bytes)` for each active lane, in order.
  template <typename Visit>
  [[gnu::always_inline]] void for_each(const Paths& paths, Visit visit) const {
    if (std::byte* const* listed = pointers) {
      paths.active().for_each([&](unsigned lane) { visit(lane, listed[lane]); });
      return;
    }
    const int64_t step = step_x;
    for (const size_t group : Bits{paths.groups()}) {
      std::byte* start = row(group);
      for (const size_t lane : Bits{paths.active().group(group)}) {
        visit(group * group_lanes + lane, start + step * lane);
      }
    }
  }
};

// For the address op.in[0] + op.constant in op.window. Throws Fault if it is out of bounds or
// misaligned for any active lane.
Access locate(Wave& wave, const Op& op, Request request);

// The same for one lane and any address in op.window.
std::byte* locate_one(Wave& wave, const Op& op, unsigned lane, uint64_t address, Request request);

}  // namespace kernelpad::cpu
