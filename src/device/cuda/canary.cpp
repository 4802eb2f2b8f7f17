#include "device/cuda/canary.h"

#include <algorithm>
#include <cstring>

namespace kernelpad::cuda {
namespace {

constexpr uint32_t period_words = 251;  // prime, so that no common stride meets the same word

// 0x7ff0 to 0x7ff7, with either sign: the top of a signalling double NaN, and of a float NaN.
uint32_t high_half(uint32_t choice) {
  return 0x7ff0 | choice % 2 << 15 | choice / 2 % 8;
}

// 0x7f81 to 0x7ffe, with either sign: NaN in both 16-bit types, but not the one that GPUs make.
uint32_t low_half(uint32_t choice) {
  return (0x7f81 + choice / 2) | choice % 2 << 15;
}

}  // namespace

Canary::Canary(uint32_t serial) : period_(period_words) {
  for (uint32_t word = 0; word < period_words; ++word) {
    period_[word] = high_half(serial) << 16 | low_half((word + serial) % period_words);
  }
}

void Canary::paint(std::span<std::byte> bytes, uint64_t address) const {
  for (size_t offset = 0; offset < bytes.size();) {
    const auto run = run_from(address + offset, bytes.size() - offset);
    std::memcpy(&bytes[offset], run.data(), run.size());
    offset += run.size();
  }
}

std::vector<uint32_t> Canary::damage(std::span<const std::byte> bytes, uint64_t address) const {
  std::vector<uint32_t> offsets;
  for (size_t offset = 0; offset < bytes.size();) {
    const auto run = run_from(address + offset, bytes.size() - offset);
    if (std::memcmp(&bytes[offset], run.data(), run.size()) != 0) {
      for (size_t index = 0; index < run.size(); ++index) {
        if (bytes[offset + index] != run[index]) {
          offsets.push_back(offset + index);
        }
      }
    }
    offset += run.size();
  }
  return offsets;
}

// The canary from `address` to the end of its period.
std::span<const std::byte> Canary::run_from(uint64_t address, size_t most_bytes) const {
  const auto period = std::as_bytes(std::span(period_));
  const auto run = period.subspan(address % period.size());
  return run.first(std::min(run.size(), most_bytes));
}

}  // namespace kernelpad::cuda
