#pragma once

#include <functional>
#include <set>
#include <string>

#include "compile/source/sources.h"

namespace kernelpad::compile {

// The toolkit includes with which a program starts, gathered into one header to precompile.
struct Preamble {
  std::string text;  // empty if there is nothing to precompile
  // Those includes and the #define and #undef lines among them, which must leave the user's text.
  std::set<const Directive*> moved;
};

struct PreambleRules {
  // The line that includes the header; empty if it is not the toolkit's.
  std::function<std::string(const std::string& name)> toolkit_include;
  std::function<bool(std::string_view name)> is_set_by_job;  // as a define
  std::function<bool(std::string_view name)> is_set_by_option;
};

// Goes into local headers too, and stops where moving an include could change a meaning: at the
// first declaration, conditional or other pragma.
Preamble find_preamble(const Sources& sources, const PreambleRules& rules);

}  // namespace kernelpad::compile
