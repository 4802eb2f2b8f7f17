#pragma once

#include "device/cuda/context.h"
#include "image/image.h"

namespace kernelpad::cuda {

// Gives the driver the image's binary, or its PTX if no cubin fits the GPU. `binary` is what
// image::inspect found. Throws Error that says why the GPU can run neither.
Handle<CUmodule> load_image(Context& context, const Image& image, const image::Contents& binary);

}  // namespace kernelpad::cuda
