#pragma once

#include <memory>

#include "device/cpu/options.h"
#include "device/device.h"

namespace kernelpad::cpu {

DeviceInfo describe();

// Work runs at once: a launch returns when its kernel has ended, and throws what it suffered.
// Throws Error if this processor lacks the instruction set that `options` names.
std::unique_ptr<Device> open(const Options& options = {});

}  // namespace kernelpad::cpu
