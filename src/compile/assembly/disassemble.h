#pragma once

#include <string>
#include <vector>

#include "compile/assembly.h"

namespace kernelpad::compile {

// A cubin's instructions and labels, from nvdisasm, with a blank line between functions and
// without the padding behind them. Throws Error.
std::vector<CodeLine> disassemble(const std::string& cubin);

// Whether the line is a function's name.
bool starts_function(const CodeLine& line);

}  // namespace kernelpad::compile
