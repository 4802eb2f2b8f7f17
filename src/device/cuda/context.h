#pragma once

#include <exception>

#include <fmt/format.h>

#include "device/cuda/capture.h"
#include "device/cuda/gpus.h"
#include "device/cuda/handle.h"

namespace kernelpad::cuda {

// A GPU's primary context, current on the thread that made it, and the place where the driver's
// results become exceptions.
class Context {
 public:
  Context(const Driver& loaded, int index);

  // Throws what a failed call means: the Fault of an earlier kernel, or else
  // Error("cannot ACTION: CAUSE"). The action is formatted only on failure.
  template <typename... Arguments>
  void check(Result result, fmt::format_string<const Arguments&...> action,
             const Arguments&... arguments) {
    if (!result.ok()) {
      fail(result, fmt::format(action, arguments...));
    }
  }

  // The driver sizes the stack for each kernel, unless recursion hides how much it needs.
  void prepare_for_recursion();

  bool healthy() const { return !poison_; }

  const Driver driver;
  const Gpu gpu;

 private:
  [[noreturn]] void fail(Result result, const std::string& action);
  std::exception_ptr explain_poison(Result result);

  Capture errors_{stderr};
  Handle<CUdevice> primary_;
  bool recursion_ = false;
  std::exception_ptr poison_;  // what every call throws, once the context is lost
};

}  // namespace kernelpad::cuda
