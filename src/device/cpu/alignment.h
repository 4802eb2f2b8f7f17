#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

namespace kernelpad::cpu {

constexpr size_t cache_line = 64;

constexpr uint64_t align_up(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

// Uninitialised bytes that start on a cache line.
class AlignedBytes {
 public:
  explicit AlignedBytes(size_t count)
      : owner_(std::make_unique_for_overwrite<std::byte[]>(count + cache_line)),
        data_(reinterpret_cast<std::byte*>(
            align_up(reinterpret_cast<uintptr_t>(owner_.get()), cache_line))) {}

  std::byte* data() const { return data_; }

 private:
  std::unique_ptr<std::byte[]> owner_;
  std::byte* data_;
};

}  // namespace kernelpad::cpu
