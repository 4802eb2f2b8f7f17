#pragma once

#include <map>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "experiment/scope.h"

namespace kernelpad {

// One job for each source that the experiment uses, its own first. The caller sets the goal, the
// architecture and the unsaved text.
std::vector<CompileJob> compile_jobs(const Experiment& experiment, const Scope& scope);

// Where the experiment gives the option, define, instance or type that a failed compile blames.
Location place_of_culprit(const Experiment& experiment, const Scope& scope,
                          const std::string& culprit);

// What the signature goal of one of those jobs gave.
struct SourceFacts {
  std::string file;
  Signature signature;
  std::map<std::string, std::string> instance_symbols;
  std::map<std::string, Type> types;  // by the experiment's spelling
};

SourceFacts facts_of(const CompileJob& job, const CompileResult& result);

}  // namespace kernelpad
