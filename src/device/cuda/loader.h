#pragma once

#include "device/cuda/context.h"
#include "device/cuda/program.h"

namespace kernelpad::cuda {

// Gives the driver the image's binary, or its PTX if no cubin fits the GPU. Code that prints is
// loaded from PTX, with a meter, wherever that is the same code. Throws Error that says why the GPU
// can run none of them.
Handle<CUmodule> load_image(Context& context, const Image& image, const Program& program);

}  // namespace kernelpad::cuda
