#pragma once

#include <string>

namespace kernelpad {

// The C++ name of a mangled symbol, without return type or parameters: "ops::scale<float, 3>".
// Other text comes back as it is.
std::string demangled_name(const std::string& symbol);

}  // namespace kernelpad
