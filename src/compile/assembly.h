#pragma once

#include <string>

namespace kernelpad {

// What ptxas made of a source, for one architecture.
struct Assembly {
  std::string sass;
};

}  // namespace kernelpad
