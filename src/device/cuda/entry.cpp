#include "device/cuda/entry.h"

#include <string_view>

namespace kernelpad::cuda {

void Library::note(Result result, std::string arguments, CallLog::Clock::time_point start) const {
  const char* name = "CUDA_SUCCESS";
  if (!result.ok() &&
      code.find<decltype(cuGetErrorName)>("cuGetErrorName")(result.code, &name) != CUDA_SUCCESS) {
    name = "an unknown error";
  }
  // Programs and the manual spell cuMemAlloc_v2 without its version.
  const std::string_view symbol = result.call;
  log->add({.function = std::string(symbol.substr(0, symbol.find("_v"))),
            .arguments = std::move(arguments),
            .result = name,
            .ok = result.ok()},
           start);
}

}  // namespace kernelpad::cuda
