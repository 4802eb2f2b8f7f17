#pragma once

#include <vector>

#include "model/lines.h"
#include "model/syntax.h"

namespace kernelpad::gui {

// Opcodes, registers, numbers and offsets. Only indented lines are instructions.
std::vector<Token> find_sass_tokens(const Lines& lines);

}  // namespace kernelpad::gui
