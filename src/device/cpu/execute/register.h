#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "device/cpu/execute/geometry.h"

namespace kernelpad::cpu {

using Slot = uint32_t;  // a register's number in a wave

// The "or" of several shapes is the most general of them.
enum Shape : uint8_t { uniform = 0, affine = 1, varying = 3 };

// Whether lanes that are not running may still need their part of a register.
enum class Lifetime : uint8_t {
  temporary,  // never: it lives within one basic block
  tracked,    // if it is live where they wait
  pinned,     // always
};

// base + step_x * x + step_y * y at each lane's place in the Geometry, in the register's width.
struct Affine {
  uint64_t base = 0;
  uint64_t step_x = 0;
  uint64_t step_y = 0;

  uint64_t at(uint64_t x, uint64_t y) const { return base + step_x * x + step_y * y; }
};

struct Register {
  Affine value;         // unless it is varying
  uint32_t offset = 0;  // of its lanes in the wave's storage
  GroupSet stored = 0;  // the groups whose lanes hold its value
  Shape shape = uniform;
  uint8_t bytes : 4 = 4;
  Lifetime lifetime : 4 = Lifetime::pinned;

  // For a wave of one lane, whose registers are always uniform.
  void set_scalar(uint64_t bits) {
    value.base = bits;
    stored = 0;
  }
};

template <size_t bytes>
using UnsignedOfSize = std::conditional_t<
    bytes == 1, uint8_t,
    std::conditional_t<bytes == 2, uint16_t, std::conditional_t<bytes == 4, uint32_t, uint64_t>>>;

template <typename T>
UnsignedOfSize<sizeof(T)> bits_of(T value) {
  return std::bit_cast<UnsignedOfSize<sizeof(T)>>(value);
}

template <typename T>
T from_bits(uint64_t bits) {
  return std::bit_cast<T>(static_cast<UnsignedOfSize<sizeof(T)>>(bits));
}

constexpr uint64_t low_bytes(uint64_t bits, unsigned bytes) {
  return bits & (UINT64_MAX >> (64 - 8 * bytes));
}

}  // namespace kernelpad::cpu
