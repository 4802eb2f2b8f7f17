#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>

// The functions that cuda.h declares are all that the library exports.
#pragma GCC visibility push(default)
#include <cuda.h>
#pragma GCC visibility pop

#include "device/device.h"

// A stand-in for NVIDIA's driver: a thin layer over the CPU device, for one thread.
//
// KERNELPAD_STANDIN makes it another kind of driver: "no-gpu", "stub", "mismatch", "cuda-11",
// "cuda-12.2" (older PTX, and no cuFuncGetParamInfo) or "no-mapping" (no virtual memory calls).
namespace kernelpad::standin {

bool behaves_as(std::string_view kind);
int driver_version();

// What the primary context owns.
struct Context {
  std::unique_ptr<Device> device;
  std::map<Address, std::unique_ptr<Memory>> memory;
  std::optional<Region> newest_pages;  // from cuMemCreate
  size_t printf_bytes = 8650752;       // an H100's default
  bool launched = false;
  CUresult sticky = CUDA_SUCCESS;
  int references = 0;

  // Waits, prints what kernels printed, and returns the sticky error.
  CUresult synchronize();

  // Turns the exception in flight into a result. A fault becomes the sticky error.
  CUresult absorb_exception();
};

// A driver is global by nature. Null until the context is retained.
std::unique_ptr<Context>& current_context();

// Runs the body of a call that needs a healthy context. The body may return nothing.
template <typename Body>
CUresult in_context(Body body) {
  Context* context = current_context().get();
  if (context == nullptr) {
    return CUDA_ERROR_INVALID_CONTEXT;
  }
  if (context->sticky != CUDA_SUCCESS) {
    return context->sticky;
  }
  try {
    if constexpr (std::is_void_v<decltype(body(*context))>) {
      body(*context);
      return CUDA_SUCCESS;
    } else {
      return body(*context);
    }
  } catch (...) {
    return context->absorb_exception();
  }
}

inline Stream* stream_of(CUstream stream) {
  return reinterpret_cast<Stream*>(stream);
}

}  // namespace kernelpad::standin
