#pragma once

#include <map>
#include <string>
#include <vector>

#include "compile/nvrtc/toolkit.h"
#include "support/logged_call.h"

namespace kernelpad::compile {

// All that one call of NVRTC is given.
struct Program {
  std::string name;
  std::string text;
  std::map<std::string, std::string> headers;  // text by name
  std::vector<std::string> options;
  std::vector<std::string> name_expressions;
};

enum class Outcome { compiled, bad_option, failed };

struct ProgramOutput {
  Outcome outcome = Outcome::failed;
  std::string log;
  std::string ptx;  // also when only ptxas failed
  std::string cubin;
  std::map<std::string, std::string> symbols;  // by name expression
};

// Adds each call that it makes to `calls`. Throws Error only when NVRTC itself is at fault.
ProgramOutput run_nvrtc(const Toolkit& toolkit, const Program& program,
                        std::vector<LoggedCall>& calls);

}  // namespace kernelpad::compile
