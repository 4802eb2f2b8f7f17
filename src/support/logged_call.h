#pragma once

#include <string>

namespace kernelpad {

// One call of NVRTC, the driver or the CPU device, as the Log tab shows it.
struct LoggedCall {
  std::string step;       // what it was part of: "Compile saxpy.cu", "Launch"
  std::string function;   // "cuLaunchKernel"
  std::string arguments;  // as text; a compile's are its options
  std::string result;     // "CUDA_SUCCESS"
  bool ok = true;
  double ms = 0;
  int count = 1;  // calls in a row that were alike; `ms` is their sum
};

}  // namespace kernelpad
