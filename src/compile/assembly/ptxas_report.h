#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compile/assembly.h"

// What `ptxas --verbose` adds to NVRTC's log.
namespace kernelpad::compile {

// A kernel's spills include those of the functions that were compiled with it.
std::vector<KernelResources> read_ptxas_report(std::string_view log);

std::string without_ptxas_report(std::string_view log);

}  // namespace kernelpad::compile
