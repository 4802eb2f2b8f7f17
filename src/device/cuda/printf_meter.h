#pragma once

#include <string>
#include <string_view>

#include "device/device.h"

// The driver's printf buffer is a ring. When kernels outrun its reader it loses lines, repeats
// others, stalls for seconds or crashes, and nothing in the text shows that this happened. So PTX
// that prints gets a meter, which counts what goes in and stops before the ring is full.
namespace kernelpad::cuda {

// The value of the variable that a metered module has.
struct PrintfMeter {
  static constexpr const char* symbol = "kernelpad_printf_meter";

  Address used_slots;  // of a 64-bit counter
  Address overflow;    // of a 64-bit word that a dropped call makes non-zero
  uint64_t budget_slots;
};

// `ptx` with its calls to vprintf sent through the meter. Its lines keep their numbers.
std::string with_printf_meter(std::string_view ptx);

}  // namespace kernelpad::cuda
