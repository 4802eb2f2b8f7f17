#pragma once

#include <string>

#include "report/report.h"

namespace kernelpad {

// One object on one line, as docs/report.md describes it.
std::string to_json(const Report& report);

}  // namespace kernelpad
