#pragma once

#include <span>
#include <string_view>

#include "device/cpu/execute/program.h"

namespace kernelpad::cpu {

// A function that the driver supplies. Its op has an input for each parameter, and a 32-bit output.
struct SystemCall {
  std::string_view name;
  std::span<const uint64_t> parameter_bytes;
  Handler handler;
};

// Null if the CPU device lacks it.
const SystemCall* system_call_named(std::string_view name);

}  // namespace kernelpad::cpu
