#pragma once

#include <string>
#include <vector>

#include "compile/source/sources.h"

namespace kernelpad::compile {

// The kernel templates in the user's files, such as "ops::scale". One that is never instantiated
// leaves no trace in the compiler's output, so they are read from the text, macros unexpanded.
std::vector<std::string> kernel_templates(const Sources& sources);

}  // namespace kernelpad::compile
