#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kernelpad::gui {

using Sizes = std::vector<int64_t>;

// A buffer that a launch takes.
struct Operand {
  std::string name;
  Sizes shape;
  bool is_result = false;  // it is an output, or a check reads it
};

// How a launch's threads relate to the elements that it works on.
struct Coverage {
  std::string threads;       // "4 blocks × 256 = 1,024 threads"
  std::string elements;      // "for 1,000 elements of y: 24 spare"; empty if it takes no buffer
  bool falls_short = false;  // and by too little for each thread to be meant to take several
};

// The product, or 0 if it overflows.
int64_t volume(const Sizes& sizes);

// No volume may be 0.
Coverage coverage_of(const Sizes& grid, const Sizes& block, const std::vector<Operand>& operands);

}  // namespace kernelpad::gui
