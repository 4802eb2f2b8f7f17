#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/nvrtc/options.h"
#include "compile/nvrtc/program.h"
#include "compile/source/sources.h"

namespace kernelpad::compile {

// The translation unit that NVRTC is given. Each of the user's files is a header in memory, in
// which only directives are rewritten and every line keeps its number. So NVRTC compiles exactly
// the text that was read, and reads nothing from disk but the toolkit.
struct Unit {
  Program program;
  std::optional<std::string> preamble;  // the header to precompile, with which the text starts
  // Each #include of a toolkit header goes through a wrapper, which leaves a remark in the log as
  // the header is entered and again as it is left. This has each one's #include by its name.
  std::map<std::string, Location> wrappers;
  std::map<std::string, std::string> paths;  // of the user's files, by their names in memory
  Location end;                              // the main file's last line of code
};

struct UnitParts {
  bool preamble = false;
  bool requests = true;  // the job's instances and type names
};

// Throws CulpritError for a define, an instance or a type name that is not one line of text.
Unit make_unit(const CompileJob& job, const Sources& sources, const Options& options,
               const Toolkit& toolkit, UnitParts parts);

// The header that asks for the job's type number `index`, and the kernel that it defines. The
// kernel's one parameter points to the type.
std::string type_probe_header(size_t index);
std::string type_probe_kernel(size_t index);

// False for the toolkit's files and the unit's own. It takes names as NVRTC reports them.
bool is_users_file(const std::string& file, const Toolkit& toolkit);

}  // namespace kernelpad::compile
