#include "standin.h"

using namespace kernelpad;
using namespace kernelpad::standin;

namespace {

constexpr size_t granule_bytes = 2 << 20;

CUresult allocate(Context& context, CUdeviceptr* address, size_t bytes) {
  if (bytes == 0) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  try {
    std::unique_ptr<Memory> memory = context.device->allocate(bytes, {"an allocation"});
    *address = memory->region().address;
    context.memory[*address] = std::move(memory);
    return CUDA_SUCCESS;
  } catch (const Error&) {
    return CUDA_ERROR_OUT_OF_MEMORY;
  }
}

CUresult succeeds_if(bool condition) {
  return in_context([&](Context&) { return condition ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE; });
}

}  // namespace

CUresult cuMemGetInfo(size_t* free, size_t* total) {
  return in_context([&](Context& context) {
    *free = context.device->free_bytes();
    *total = context.device->info().memory_bytes;
  });
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  return in_context([&](Context& context) { return allocate(context, address, bytes); });
}

CUresult cuMemFree(CUdeviceptr address) {
  return in_context(
      [&](Context& context) { return succeeds_if(context.memory.erase(address) == 1); });
}

// The CPU device's addresses are the host's.
CUresult cuMemAllocHost(void** pointer, size_t bytes) {
  CUdeviceptr address = 0;
  const CUresult result = cuMemAlloc(&address, bytes);
  *pointer = reinterpret_cast<void*>(address);
  return result;
}

CUresult cuMemFreeHost(void* pointer) {
  return cuMemFree(reinterpret_cast<CUdeviceptr>(pointer));
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  return in_context([&](Context& context) {
    context.device->write(to, {static_cast<const std::byte*>(from), bytes});
  });
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return in_context(
      [&](Context& context) { context.device->read({static_cast<std::byte*>(to), bytes}, from); });
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return in_context([&](Context& context) { context.device->copy(to, from, bytes); });
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return in_context([&](Context& context) { context.device->fill({to, count}, value * 0x101); });
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  if (to % 2 != 0) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  return in_context([&](Context& context) { context.device->fill({to, 2 * count}, value); });
}

// Virtual memory. The CPU device cannot move an allocation, but it checks every access, so all
// around one is as good as unmapped. Hence the one pattern that works here: create pages, reserve
// a range, and map them in its middle. A handle is its pages' address.

CUresult cuMemGetAllocationGranularity(size_t* bytes, const CUmemAllocationProp* /*properties*/,
                                       CUmemAllocationGranularity_flags /*option*/) {
  *bytes = granule_bytes;
  return behaves_as("no-mapping") ? CUDA_ERROR_NOT_SUPPORTED : CUDA_SUCCESS;
}

CUresult cuMemCreate(CUmemGenericAllocationHandle* handle, size_t bytes,
                     const CUmemAllocationProp* /*properties*/, unsigned long long /*flags*/) {
  if (bytes % granule_bytes != 0) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  return in_context([&](Context& context) {
    const CUresult result = allocate(context, handle, bytes);
    context.newest_pages = Region{*handle, bytes};
    return result;
  });
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
  return cuMemFree(handle);
}

CUresult cuMemAddressReserve(CUdeviceptr* address, size_t bytes, size_t /*alignment*/,
                             CUdeviceptr /*hint*/, unsigned long long /*flags*/) {
  return in_context([&](Context& context) {
    if (!context.newest_pages || bytes < context.newest_pages->bytes) {
      return CUDA_ERROR_NOT_SUPPORTED;
    }
    *address = context.newest_pages->address - (bytes - context.newest_pages->bytes) / 2;
    return succeeds_if(bytes % granule_bytes == 0);
  });
}

CUresult cuMemAddressFree(CUdeviceptr /*address*/, size_t bytes) {
  return succeeds_if(bytes % granule_bytes == 0);
}

CUresult cuMemMap(CUdeviceptr address, size_t /*bytes*/, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long /*flags*/) {
  return in_context([&](Context&) {
    return address == handle && offset == 0 ? CUDA_SUCCESS : CUDA_ERROR_NOT_SUPPORTED;
  });
}

CUresult cuMemUnmap(CUdeviceptr address, size_t /*bytes*/) {
  return in_context(
      [&](Context& context) { return succeeds_if(context.memory.contains(address)); });
}

CUresult cuMemSetAccess(CUdeviceptr address, size_t /*bytes*/, const CUmemAccessDesc* /*access*/,
                        size_t /*count*/) {
  return in_context(
      [&](Context& context) { return succeeds_if(context.memory.contains(address)); });
}
