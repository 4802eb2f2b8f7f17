#pragma once

#include <string>

#include "compile/compiler.h"

namespace kernelpad::compile {

// Whether the file is named as a .ptx, a .cubin or a .fatbin.
bool is_image(const std::string& file);

// Does a job whose file is an image, and holds `bytes`. Throws Error if it is damaged.
void open_image(const CompileJob& job, std::string bytes, CompileResult& result);

}  // namespace kernelpad::compile
