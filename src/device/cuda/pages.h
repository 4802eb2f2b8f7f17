#pragma once

#include "device/cuda/context.h"

namespace kernelpad::cuda {

// The device memory that holds one buffer.
struct Pages {
  Region usable;  // the buffer and the slack around it
  Region buffer;

  // Released from last to first.
  Handle<CUmemGenericAllocationHandle> physical;
  Handle<CUdeviceptr> addresses;
  Handle<CUdeviceptr> mapping;
};

// Places a buffer as near to the end of its own mapping as alignment allows, between wide ranges
// of unmapped addresses. On a GPU that cannot map memory, it has only slack on each side.
// Throws Error, giving the bytes asked for and those free.
Pages allocate_pages(Context& context, uint64_t bytes, const std::string& name);

uint64_t free_bytes(Context& context);

}  // namespace kernelpad::cuda
