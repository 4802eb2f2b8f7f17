#pragma once

#include <string>
#include <vector>

#include "compile/compiler.h"
#include "compile/nvrtc/toolkit.h"

namespace kernelpad::compile {

struct Option {
  std::string written;  // the item of the job's options that named it
  std::string name;     // NVRTC's long name for it
  std::string value;

  std::string argument() const { return value.empty() ? name : name + "=" + value; }
};

// A job's options, vetted. NVRTC must read none of the user's files by itself, so the options that
// name files are set apart.
struct Options {
  std::vector<Option> passed;
  std::vector<std::string> include_folders;  // normal paths, the job's own first
  std::vector<Option> pre_includes;
};

// Only options known to be harmless get through. Throws CulpritError for any other.
Options read_options(const CompileJob& job);

// NVRTC's command line for the job's goal. Throws Error if it lacks the job's architecture.
std::vector<std::string> command_line(const CompileJob& job, const Options& options,
                                      const Toolkit& toolkit);

}  // namespace kernelpad::compile
