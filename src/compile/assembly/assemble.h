#pragma once

#include <string>
#include <vector>

#include "compile/compiler.h"
#include "compile/nvrtc/toolkit.h"

// The ways to an Assembly. Where there is no SASS to be had, they set its `problem`.
namespace kernelpad::compile {

Assembly read_assembly(const std::string& cubin, std::vector<KernelResources> kernels,
                       const Toolkit& toolkit);

// From a .ptx, .cubin or .fatbin. The SASS of a .ptx has that file's lines as its sources.
Assembly assemble_image(const Image& image, int architecture, const Toolkit& toolkit,
                        std::vector<LoggedCall>& calls);

}  // namespace kernelpad::compile
