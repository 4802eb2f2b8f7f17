#include "device/cuda/printf_buffer.h"

namespace kernelpad::cuda {
namespace {

constexpr uint64_t buffer_bytes = 256 << 20;

}  // namespace

void PrintfBuffer::prepare() {
  if (!prepared_) {
    context_.check(context_.driver.set_limit(CU_LIMIT_PRINTF_FIFO_SIZE, buffer_bytes),
                   "make room for printf");
    prepared_ = true;
  }
}

Output PrintfBuffer::take() {
  context_.driver.synchronize();
  return capture_.take(buffer_bytes);
}

}  // namespace kernelpad::cuda
