#pragma once

#include <chrono>
#include <optional>

#include "device/cuda/context.h"

namespace kernelpad::cuda {

// The driver's buffer for device printf, the text that comes out of it, and whether any was lost.
class PrintfBuffer {
 public:
  explicit PrintfBuffer(Context& context);

  // The driver allocates the buffer inside the first launch that could print or assert, which takes
  // long enough to spoil that launch's timing. This gets it done beforehand.
  void warm_up();

  // Connects the module's meter (printf_meter.h), or returns false if it has none.
  bool connect_meter(CUmodule module);

  // For code that prints with no meter, all that can be known is whether it had the time to fill
  // the buffer: from its launch until the GPU is next seen to be idle.
  void note_unmetered_launch();
  void note_idle();

  Output take();

 private:
  using Clock = std::chrono::steady_clock;

  void create_meter();
  bool reset_meter();

  Context& context_;
  Capture capture_{stdout};
  Handle<CUdeviceptr> used_slots_;
  Handle<void*> overflow_;  // in host memory, so that it can be read after a fault
  std::optional<Clock::time_point> unmetered_since_;
  bool warm_ = false;
  bool may_have_filled_ = false;
};

}  // namespace kernelpad::cuda
