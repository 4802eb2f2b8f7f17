#pragma once

#include <optional>
#include <string_view>

#include "device/finding.h"

namespace kernelpad::cuda {

// The bug that a CUresult stands for, if it is a kernel's bug. `printed` is what the driver wrote
// to standard error, which is where it describes failed assertions.
std::optional<Finding> explain_fault(int code, std::string_view printed);

}  // namespace kernelpad::cuda
