#pragma once

#include "device/device.h"
#include "image/image.h"

namespace kernelpad::cuda {

// What an image says of itself, and the driver does not tell.
struct Program {
  image::Contents binary;
  std::vector<image::KernelSymbol> kernels;
  bool prints = false;
  bool asserts = false;
  bool recursive = false;  // known only from PTX
};

// Throws Error for a damaged binary. PTX is left for the driver to judge.
Program examine(const Image& image);

}  // namespace kernelpad::cuda
