#pragma once

#include <string>
#include <string_view>

#include "ptx/module.h"

namespace kernelpad::ptx {

// Accepts every opcode of PTX with any modifiers, and skips .section data. Throws Error, with
// `file` and the line, for bad syntax, an undeclared name, an opcode that PTX does not have, or a
// number of operands that no form of the opcode takes.
Module parse(std::string_view text, const std::string& file);

}  // namespace kernelpad::ptx
