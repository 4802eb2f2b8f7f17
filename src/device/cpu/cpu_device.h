#pragma once

#include <memory>

#include "device/device.h"

namespace kernelpad::cpu {

DeviceInfo describe();

std::unique_ptr<Device> open();

}  // namespace kernelpad::cpu
