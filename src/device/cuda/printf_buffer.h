#pragma once

#include "device/cuda/context.h"

namespace kernelpad::cuda {

// The driver's buffer for device printf, and the text that comes out of it.
class PrintfBuffer {
 public:
  explicit PrintfBuffer(Context& context) : context_(context) {}

  // Call it before loading code that prints.
  void prepare();

  Output take();

 private:
  Context& context_;
  Capture capture_{stdout};
  bool prepared_ = false;
};

}  // namespace kernelpad::cuda
