#pragma once

#include <cstdint>
#include <vector>

#include "ptx/module.h"

namespace kernelpad::cpu {

// As on a GPU.
constexpr uint32_t most_local_bytes = 512 << 10;

// Where a function's variables are in its part of the stack: results and parameters, then .local
// variables, then the arguments of its own calls. A kernel's parameters are elsewhere.
struct Frame {
  std::vector<uint32_t> results;
  std::vector<uint32_t> parameters;
  std::vector<uint32_t> variables;
  uint32_t top = 0;  // the end of the .local variables, beyond which no pointer may reach
  uint32_t bytes = 0;

  // Throws Error if the function needs too much.
  Frame(const ptx::Module& module, const ptx::Function& function);
};

}  // namespace kernelpad::cpu
