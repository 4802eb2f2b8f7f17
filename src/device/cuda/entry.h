#pragma once

#include <string>
#include <type_traits>

#include <cuda.h>
#include <fmt/format.h>

#include "device/call_log.h"
#include "support/shared_library.h"

namespace kernelpad::cuda {

// What a driver call returned.
struct Result {
  CUresult code = CUDA_SUCCESS;
  const char* call = "";

  bool ok() const { return code == CUDA_SUCCESS; }
};

// libcuda.so.1, and where its calls are logged, if anywhere.
struct Library {
  CallLog* log = nullptr;
  SharedLibrary code{"libcuda.so.1"};

  void note(Result result, std::string arguments, CallLog::Clock::time_point start) const;
};

template <typename Function>
class Entry;

// One function of the driver. Every call passes through here. A function that this driver is too
// old to have gives CUDA_ERROR_NOT_SUPPORTED.
template <typename... Parameters>
class Entry<CUresult(Parameters...)> {
 public:
  // `logged` formats the arguments that are worth showing, by position.
  Entry(const Library& library, const char* symbol, const char* logged = "")
      : library_(library),
        symbol_(symbol),
        logged_(logged),
        function_(library.code.find<CUresult(Parameters...)>(symbol)) {}

  Result operator()(Parameters... arguments) const {
    if (library_.log == nullptr || !library_.log->listening()) {
      return call(arguments...);
    }
    const CallLog::Clock::time_point start = CallLog::Clock::now();
    const Result result = call(arguments...);
    library_.note(result, fmt::format(fmt::runtime(logged_), printable(arguments)...), start);
    return result;
  }

 private:
  Result call(Parameters... arguments) const {
    return {function_ != nullptr ? function_(arguments...) : CUDA_ERROR_NOT_SUPPORTED, symbol_};
  }

  template <typename Value>
  static auto printable(Value value) {
    if constexpr (std::is_enum_v<Value>) {
      return static_cast<int>(value);
    } else if constexpr (std::is_pointer_v<Value> && !std::is_same_v<Value, const char*>) {
      return static_cast<const void*>(value);
    } else {
      return value;
    }
  }

  Library library_;
  const char* symbol_;
  const char* logged_;
  CUresult (*function_)(Parameters...);
};

}  // namespace kernelpad::cuda
