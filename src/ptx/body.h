#pragma once

#include <vector>

#include "ptx/declarations.h"

namespace kernelpad::ptx {

struct Signature {
  std::vector<Declaration> results;
  std::vector<Declaration> parameters;
};

// Parses { ... } into `function`, which already has the signature's variables.
void parse_body(Lexer& lexer, Module& module, const Names& module_names, const Signature& signature,
                Function& function);

}  // namespace kernelpad::ptx
