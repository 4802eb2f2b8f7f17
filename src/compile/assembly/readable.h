#pragma once

#include <string>
#include <vector>

#include "compile/assembly.h"
#include "compile/signature.h"

// PTX and SASS as they are shown. Each line keeps its sources and its line in the whole PTX.
namespace kernelpad::compile {

// Without debug information, comments and register declarations. Symbols become their C++ names,
// and a float's bits are followed by its value.
std::vector<CodeLine> readable_ptx(const std::vector<CodeLine>& all, const Signature& signature);

// With C++ names.
std::vector<CodeLine> readable_sass(std::vector<CodeLine> lines);

// With each instruction's offset, as nvdisasm writes it.
std::vector<CodeLine> sass_with_offsets(std::vector<CodeLine> lines);

}  // namespace kernelpad::compile
