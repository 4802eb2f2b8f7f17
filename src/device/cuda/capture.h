#pragma once

#include <cstdio>

#include "device/device.h"
#include "support/descriptor.h"

namespace kernelpad::cuda {

// Diverts a standard stream into memory for as long as it lives. A pipe would not do: the driver
// prints from inside the call that its reader is waiting on.
class Capture {
 public:
  explicit Capture(std::FILE* stream);
  ~Capture();
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  // What was written since the last call, up to `most_bytes`.
  Output take(uint64_t most_bytes);

 private:
  std::FILE* stream_;
  Descriptor original_;
  Descriptor file_;
};

}  // namespace kernelpad::cuda
