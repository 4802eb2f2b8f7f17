#pragma once

#include "device/cpu/decode/symbols.h"

namespace kernelpad::cpu {

// Decodes a kernel and the functions that it can reach. The program refers to the module. Throws
// Error: Status::unsupported for what the CPU device lacks, and Status::invalid for bad PTX.
Program translate(const Environment& environment, const ptx::Function& kernel);

}  // namespace kernelpad::cpu
