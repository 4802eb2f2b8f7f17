#pragma once

#include <cstdint>

// How the CPU device spells addresses. Global and constant ones are host addresses. The others fit
// in 32 bits, and become generic by adding a window that lies above all host addresses.
namespace kernelpad::cpu {

enum class Window : uint8_t {
  global,
  shared,
  local,
  parameter,  // the kernel's
  generic,
  frame,  // local memory, at an offset that was checked when it was decoded
};

constexpr unsigned window_bits = 48;

constexpr uint64_t window_start(Window window) {
  return static_cast<uint64_t>(window) << window_bits;
}

constexpr Window window_of(uint64_t generic_address) {
  const uint64_t number = generic_address >> window_bits;
  return number < static_cast<uint64_t>(Window::generic) ? static_cast<Window>(number)
                                                         : Window::global;
}

// A shared address's high bits name its array, which starts near the middle of its slot.
constexpr unsigned shared_slot_bits = 22;
constexpr uint32_t shared_slot_count = 1 << (32 - shared_slot_bits);
constexpr uint32_t dynamic_shared_slot = 1;  // 0 is empty, for null pointers

// The starts are staggered, so that an index that is off by a power of two misses the next array.
constexpr uint32_t shared_address(uint32_t slot) {
  return ((2 * slot + 1) << (shared_slot_bits - 1)) + (slot % 19 << 16);
}

// Above zero, so that a null pointer or a negative index is caught.
constexpr uint32_t local_start = 1 << 24;
constexpr uint32_t parameter_start = 1 << 24;

// What registers, shared and local memory hold before they are written: a NaN as a float or a
// double, and a wild value as an integer or a pointer.
constexpr uint64_t poison = 0xFFFA'DEAD'FFFA'DEAD;

}  // namespace kernelpad::cpu
