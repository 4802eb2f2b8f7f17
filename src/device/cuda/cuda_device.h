#pragma once

#include <memory>
#include <string>
#include <vector>

#include "device/call_log.h"
#include "device/device.h"

namespace kernelpad::cuda {

struct Survey {
  std::vector<DeviceInfo> gpus;
  int driver_version = 0;  // 13000 for CUDA 13.0; 0 if there is no driver
  std::string problem;     // why `gpus` is empty, and what to do, with no full stop behind
};

// Loads the driver if there is one. It makes no context, and does not throw.
Survey survey();

// Makes a context. The driver prints device output to the standard streams, so the device takes
// over this process's standard output and error for as long as it lives.
// Throws Error with Status::no_device.
std::unique_ptr<Device> open(int index, CallLog* log = nullptr);

}  // namespace kernelpad::cuda
