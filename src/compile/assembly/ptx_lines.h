#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compile/assembly.h"
#include "device/device.h"
#include "support/files.h"

// PTX as lines of text, for people to read and edit.
namespace kernelpad::compile {

// Tells debug information from code. Give it every line, in order.
class DebugLines {
 public:
  // Whether the line is a .loc, a .file, or part of a .section.
  bool holds(std::string_view line);

 private:
  bool in_section_ = false;
};

// Whether the line opens a kernel or a function, as NVRTC lays them out.
bool begins_function(std::string_view line);

// Every line of the image's PTX. The lines of a .ptx file are their own sources.
std::vector<CodeLine> trace_ptx(const Image& image);

// Leaves each line only the sources that are among `files`, so that code which was inlined from the
// toolkit's headers belongs to the line that called it.
void keep_sources_in(const std::vector<std::string>& files, std::vector<CodeLine>& lines);

// The same program, with comments that quote `files` in place of its debug information. Errors and
// faults then land on its own lines.
std::string editable_ptx(const Image& image, const std::vector<std::string>& files,
                         const Unsaved& unsaved);

}  // namespace kernelpad::compile
