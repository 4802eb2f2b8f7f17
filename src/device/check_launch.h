#pragma once

#include "device/device.h"

namespace kernelpad {

// Throws Error, showing the arithmetic, if the launch breaks a limit of the device or the kernel,
// or if its arguments differ from the parameters in number or size.
void check_launch(const DeviceInfo& device, const Kernel& kernel, const Launch& launch);

}  // namespace kernelpad
