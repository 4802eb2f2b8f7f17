#pragma once

#include <string>
#include <vector>

#include "engine/request.h"

namespace kernelpad::gui {

// An outcome, in the shape that the panels show it.
struct Result {
  Result(Goal asked, Report answer);

  Goal goal;
  Report report;
  std::vector<Diagnostic> problems;  // findings, then diagnostics

  // "Passed", "Compiled", "Compile error".
  std::string headline() const;
  // What follows the headline: "1,024 values · 9 µs", or the cause of a failure.
  std::string summary() const;
  bool compiled_only() const { return goal == Goal::compile && report.status == Status::unchecked; }
};

}  // namespace kernelpad::gui
