#pragma once

#include <string>
#include <string_view>

namespace kernelpad::compile {

// One line on what a line of PTX does; or on a special register, if the byte at `column` is part
// of one. Empty if there is nothing to say.
std::string explain_ptx(std::string_view line, size_t column = std::string_view::npos);

}  // namespace kernelpad::compile
