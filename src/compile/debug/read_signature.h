#pragma once

#include "compile/nvrtc/program.h"
#include "compile/source/sources.h"

namespace kernelpad::compile {

// The signature of what a -G compile of the job gave. It leaves out the kernels and variables of
// the toolkit's headers, unless they are among the job's instances.
Signature read_signature(const ProgramOutput& output, const CompileJob& job, const Sources& sources,
                         const Toolkit& toolkit);

}  // namespace kernelpad::compile
