#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kernelpad::cuda {

// The bytes that surround one buffer. Read as half, bfloat16, float or double they are NaN, so a
// stray read spoils the result. A stray write changes them even if it only passes a canary on:
//  - arithmetic gives the GPU's one float NaN, or makes a signalling double NaN quiet;
//  - each word differs from its neighbours, and from those of the 15 buffers before and after.
class Canary {
 public:
  // `serial` counts buffers.
  explicit Canary(uint32_t serial);

  // `bytes` stand for the device memory at `address`.
  void paint(std::span<std::byte> bytes, uint64_t address) const;

  // The offsets of the bytes that `paint` would change, in order.
  std::vector<uint32_t> damage(std::span<const std::byte> bytes, uint64_t address) const;

 private:
  std::span<const std::byte> run_from(uint64_t address, size_t most_bytes) const;

  std::vector<uint32_t> period_;
};

}  // namespace kernelpad::cuda
