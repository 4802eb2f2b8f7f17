#pragma once

#include "device/cuda/context.h"

namespace kernelpad::cuda {

// Hands out buffers with guard pages around them, and canaries in all that is mapped but not
// theirs.
class Allocator {
 public:
  explicit Allocator(Context& context) : context_(context) {}

  std::unique_ptr<Memory> allocate(uint64_t bytes, const MemoryLabel& label);

  // Pinned host memory, through which canaries travel at the bus's full speed. Each call ends the
  // last one's loan.
  std::span<std::byte> staging(size_t bytes);

 private:
  Context& context_;
  Handle<void*> staging_;
  size_t staging_bytes_ = 0;
  uint32_t serial_ = 0;
};

}  // namespace kernelpad::cuda
