#include "device/cuda/context.h"

#include "device/cuda/faults.h"
#include "support/text.h"

namespace kernelpad::cuda {
namespace {

// For each thread that the GPU can hold. The default is 1 KiB.
constexpr uint64_t recursion_stack_bytes = 8 << 10;

}  // namespace

Context::Context(const Driver& loaded, int index) : driver(loaded), gpu(find_gpu(driver, index)) {
  CUcontext context = nullptr;
  Result result = driver.retain_context(&context, gpu.handle);
  if (result.ok()) {
    primary_ = {gpu.handle, driver.release_context};
    result = driver.set_context(context);
  }
  if (!result.ok()) {
    throw Error(Status::no_device, fmt::format("cannot use gpu:{}, {}: {}", index, gpu.info.name,
                                               driver.describe(result)));
  }
}

void Context::prepare_for_recursion() {
  if (!recursion_) {
    check(driver.set_limit(CU_LIMIT_STACK_SIZE, recursion_stack_bytes),
          "give each thread a stack of {} for recursion", byte_size(recursion_stack_bytes));
    recursion_ = true;
  }
}

// An error that outlasts a synchronisation is one that the context never recovers from.
// Synchronising also makes the driver print what the dead kernel left behind.
void Context::fail(Result result, const std::string& action) {
  if (!poison_) {
    const Result lasting = driver.synchronize();
    if (lasting.ok()) {
      throw Error(fmt::format("cannot {}: {}", action, driver.describe(result)));
    }
    poison_ = explain_poison(lasting);
  }
  std::rethrow_exception(poison_);
}

std::exception_ptr Context::explain_poison(Result result) {
  constexpr uint64_t most_assertion_bytes = 64 << 20;
  if (auto finding = explain_fault(result.code, errors_.take(most_assertion_bytes).text)) {
    if (recursion_ && result.code == CUDA_ERROR_ILLEGAL_ADDRESS) {  // the GPU has one word for both
      finding->message +=
          fmt::format(", or recurses past its stack of {}", byte_size(recursion_stack_bytes));
    }
    if (!finding->thread) {
      finding->message += fmt::format(" ({})", driver.name_of(result.code));
    }
    return std::make_exception_ptr(Fault(*finding));
  }
  if (result.code == CUDA_ERROR_LAUNCH_TIMEOUT) {
    return std::make_exception_ptr(
        Error(Status::timeout,
              "the driver stopped a kernel that ran too long on a GPU that drives a display"));
  }
  return std::make_exception_ptr(
      Error(Status::fault, "the GPU stopped working: " + driver.describe(result)));
}

}  // namespace kernelpad::cuda
