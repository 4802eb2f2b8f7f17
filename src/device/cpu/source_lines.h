#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ptx/module.h"
#include "support/error.h"

namespace kernelpad::cpu {

struct SourceLine {
  std::string_view file;  // a view into the module
  int line = 0;
  int column = 0;
  bool in_library = false;  // the user's line, if there is one, is a caller's

  Location location() const { return {std::string(file), line, column}; }
};

// Finds the user's line for an instruction: the first outside the toolkit's headers, going outwards
// through inlined calls. Without a .loc, it is the line of the PTX.
class SourceLines {
 public:
  explicit SourceLines(const ptx::Module& module);

  SourceLine of(const ptx::Instruction& instruction) const;

 private:
  const ptx::Module& module_;
  std::vector<SourceLine> by_position_;
};

}  // namespace kernelpad::cpu
