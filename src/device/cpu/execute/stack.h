#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "device/cpu/execute/addresses.h"

namespace kernelpad::cpu {

// A wave's local memory. The lanes take turns, 16 bytes at a time, so that it can grow at its end
// and no aligned access is split.
class Stack {
 public:
  static constexpr unsigned chunk_bytes = 16;

  explicit Stack(unsigned lanes) : lanes_(lanes) {}

  // For each lane.
  uint64_t bytes() const { return bytes_; }

  void grow(uint64_t bytes) {
    if (bytes > bytes_) {
      const uint64_t chunks = (bytes + chunk_bytes - 1) / chunk_bytes;
      chunks_.resize(chunks * lanes_, {poison, poison});
      bytes_ = chunks * chunk_bytes;
    }
  }

  // For another block.
  void reset() {
    if (std::exchange(used_, false)) {
      std::ranges::fill(chunks_, std::array{poison, poison});
    }
    saved.clear();
  }

  std::byte* at(unsigned lane, uint64_t offset) {
    used_ = true;
    return reinterpret_cast<std::byte*>(&chunks_[offset / chunk_bytes * lanes_ + lane]) +
           offset % chunk_bytes;
  }

  // Each lane's registers from before its recursive calls, kept where no stray store can reach.
  std::vector<std::vector<uint64_t>> saved;

 private:
  unsigned lanes_;
  uint64_t bytes_ = 0;
  bool used_ = false;
  std::vector<std::array<uint64_t, 2>> chunks_;
};

}  // namespace kernelpad::cpu
