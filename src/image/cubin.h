#pragma once

#include <string_view>
#include <vector>

#include "image/image.h"

namespace kernelpad::image {

struct Cubin {
  int architecture = 0;
  std::vector<KernelSymbol> kernels;
  std::vector<VariableSymbol> variables;
};

// Throws Damage.
Cubin read_cubin(std::string_view bytes);

}  // namespace kernelpad::image
