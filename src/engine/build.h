#pragma once

#include <optional>
#include <stop_token>

#include "engine/compile_client.h"
#include "engine/request.h"
#include "experiment/scope.h"
#include "run/plan.h"

namespace kernelpad {

struct BuildSettings {
  CompileClient& code_compiler;
  CompileClient& side_compiler;
  int architecture = 0;
  bool cubin = false;
  bool precompile_headers = false;
  std::stop_token stop;
};

// Compiles an experiment's sources and, unless the goal ends there, makes its plan. `outcome` gets
// the program, the diagnostics and the files that were read, even if this throws Error.
std::optional<Plan> build(const Request& request, const Experiment& experiment,
                          const BuildSettings& settings, Outcome& outcome);

}  // namespace kernelpad
