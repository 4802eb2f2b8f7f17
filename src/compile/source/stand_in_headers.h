#pragma once

#include <map>
#include <string>
#include <string_view>

namespace kernelpad::compile {

// The folder of all that NVRTC is given in memory. It is not on disk, so NVRTC finds nothing when
// it looks beside a file.
constexpr std::string_view unit_folder = "/.kernelpad/";

// What device code can use of the headers that NVRTC lacks or cannot compile: text by path.
const std::map<std::string, std::string>& stand_in_headers();

// Where the stand-in for a header such as "cmath" would be. Under their bare names they would hide
// the toolkit's own files of those names, which its headers include.
std::string stand_in_path(std::string_view name);

}  // namespace kernelpad::compile
