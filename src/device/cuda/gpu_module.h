#pragma once

#include "device/cuda/printf_buffer.h"

namespace kernelpad::cuda {

std::unique_ptr<Module> load_module(Context& context, PrintfBuffer& output, const Image& image);

}  // namespace kernelpad::cuda
