#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/error.h"

namespace kernelpad {

// An instruction, a label or a blank line of PTX or SASS.
struct CodeLine {
  std::string text;
  int offset = -1;   // of a SASS instruction, in bytes from the start of its kernel
  int ptx_line = 0;  // in Image::ptx, counted from 1: the line that it is, or was made from
  // Where it came from, then each call that it was inlined through.
  std::vector<Location> sources;
};

// What a kernel needs of a multiprocessor.
struct KernelResources {
  std::string symbol;
  uint32_t registers = 0;  // these four are for each thread
  uint32_t stack_bytes = 0;
  uint32_t spill_store_bytes = 0;
  uint32_t spill_load_bytes = 0;
  uint32_t shared_bytes = 0;  // static
  uint32_t barriers = 0;
};

// What ptxas made of a source, for one architecture.
struct Assembly {
  std::vector<CodeLine> sass;
  std::string problem;                   // why there is no SASS, and what to do
  std::vector<KernelResources> kernels;  // none for a cubin, which comes without ptxas's report
  std::vector<int> architectures;        // all that NVRTC has
};

}  // namespace kernelpad
