#pragma once

#include <map>
#include <string>

namespace kernelpad::compile {

// What device code can use of the headers that NVRTC lacks or cannot compile: text by name, such as
// "cmath".
const std::map<std::string, std::string>& stand_in_headers();

}  // namespace kernelpad::compile
