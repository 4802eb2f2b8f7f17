#include <cstdio>

#include <fmt/format.h>

#include "device/cpu/cpu_device.h"
#include "standin.h"

namespace kernelpad::standin {
namespace {

CUresult code_of(FindingKind kind) {
  switch (kind) {
    case FindingKind::out_of_bounds:
    case FindingKind::stack_overflow:
      return CUDA_ERROR_ILLEGAL_ADDRESS;
    case FindingKind::misaligned:
      return CUDA_ERROR_MISALIGNED_ADDRESS;
    case FindingKind::assert:
      return CUDA_ERROR_ASSERT;
    default:
      return CUDA_ERROR_LAUNCH_FAILED;
  }
}

// The CPU device quotes the condition in its message, and names only the first thread.
void print_assertion(const Finding& finding) {
  const size_t start = finding.message.find('`') + 1;
  const std::string condition = finding.message.substr(start, finding.message.rfind('`') - start);
  const Dim3 block = finding.block.value_or(Dim3{0, 0, 0});
  const Dim3 thread = finding.thread.value_or(Dim3{0, 0, 0});
  for (uint64_t copy = 0; copy < finding.count; ++copy) {
    fmt::print(stderr,
               "{}:{}: kernel: block: [{},{},{}], thread: [{},{},{}] Assertion `{}` failed.\n",
               finding.where.file, finding.where.line, block.x, block.y, block.z, thread.x,
               thread.y, thread.z, condition);
  }
}

// The real buffer holds one call in 256 bytes, and overwrites the oldest without a word.
std::string_view what_fits(std::string_view text, size_t buffer_bytes) {
  size_t lines = 0;
  for (size_t at = text.size(); at-- > 0;) {
    if (text[at] == '\n' && lines++ == buffer_bytes / 256) {
      return text.substr(at + 1);
    }
  }
  return text;
}

}  // namespace

std::unique_ptr<Context>& current_context() {
  static std::unique_ptr<Context> context;
  return context;
}

CUresult Context::synchronize() {
  try {
    device->synchronize();
  } catch (...) {
    absorb_exception();
  }
  const Output output = device->take_output();
  const std::string_view text = what_fits(output.text, printf_bytes);
  std::fwrite(text.data(), 1, text.size(), stdout);
  return sticky;
}

CUresult Context::absorb_exception() {
  try {
    throw;
  } catch (const Fault& fault) {
    if (fault.finding().kind == FindingKind::assert) {
      print_assertion(fault.finding());
    }
    sticky = code_of(fault.finding().kind);
    return sticky;
  } catch (const Error& error) {
    return error.status() == Status::unsupported ? CUDA_ERROR_NOT_SUPPORTED
                                                 : CUDA_ERROR_INVALID_VALUE;
  } catch (...) {
    return CUDA_ERROR_UNKNOWN;
  }
}

}  // namespace kernelpad::standin

using namespace kernelpad;
using namespace kernelpad::standin;

CUresult cuDevicePrimaryCtxRetain(CUcontext* handle, CUdevice /*device*/) {
  std::unique_ptr<Context>& context = current_context();
  if (!context) {
    context = std::make_unique<Context>(cpu::open());
  }
  ++context->references;
  *handle = reinterpret_cast<CUcontext>(context.get());
  return CUDA_SUCCESS;
}

// A fault lasts as long as the process.
CUresult cuDevicePrimaryCtxRelease(CUdevice /*device*/) {
  return in_context([](Context& context) {
    if (--context.references == 0) {
      current_context().reset();
    }
  });
}

CUresult cuCtxSetCurrent(CUcontext /*context*/) {
  return in_context([](Context&) {});
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return in_context([&](Context& context) {
    if (limit == CU_LIMIT_PRINTF_FIFO_SIZE && !context.launched) {
      context.printf_bytes = value;
      return CUDA_SUCCESS;
    }
    return limit == CU_LIMIT_STACK_SIZE ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
  });
}

CUresult cuCtxSynchronize() {
  return current_context() ? current_context()->synchronize() : CUDA_ERROR_INVALID_CONTEXT;
}
