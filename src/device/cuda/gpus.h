#pragma once

#include "device/cuda/driver.h"
#include "device/info.h"

// Finding GPUs, with no context. Each of these throws Error with Status::no_device, saying what
// is wrong and what to do.
namespace kernelpad::cuda {

struct Gpu {
  CUdevice handle = 0;
  DeviceInfo info;
  bool maps_memory = false;  // has virtual memory management
};

Driver load_driver(CallLog* log = nullptr);

// Starts the driver. There is at least one GPU if it returns.
int count_gpus(const Driver& driver);

Gpu find_gpu(const Driver& driver, int index);

}  // namespace kernelpad::cuda
