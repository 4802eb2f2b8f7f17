#pragma once

#include <string>

#include "compile/compiler.h"
#include "compile/nvrtc/precompiled_headers.h"

namespace kernelpad::compile {

// Does a job whose file is CUDA C++, and holds `text`. Throws Error, and keeps in `result` the
// dependencies and diagnostics found by then.
void compile_source(const CompileJob& job, std::string text, const Toolkit& toolkit,
                    PrecompiledHeaders& precompiled, CompileResult& result);

}  // namespace kernelpad::compile
