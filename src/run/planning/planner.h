#pragma once

#include <string>
#include <vector>

#include "run/harness/generator.h"
#include "run/plan.h"
#include "run/planning/sources.h"

namespace kernelpad {

// A plan that still lacks its images, and the source of its harness.
struct Draft {
  Plan plan;
  HarnessSource harness;
};

// Binds an experiment to its sources, which are in the order of `compile_jobs`.
// Throws Error at the key that is wrong.
Draft draft_plan(const Experiment& experiment, const Scope& scope,
                 const std::vector<SourceFacts>& sources);

}  // namespace kernelpad
