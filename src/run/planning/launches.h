#pragma once

#include <vector>

#include "run/planning/packer.h"
#include "run/planning/sources.h"

namespace kernelpad {

// Finds a launch's kernel, evaluates its sizes and packs its arguments. With `reference_types`, it
// is a reference's launch. Throws Error at the key that is wrong.
PlannedLaunch plan_launch(const LaunchSpec& spec, const Scope& scope,
                          const std::vector<SourceFacts>& sources,
                          const std::vector<PlannedBuffer>& buffers,
                          ReferenceTypes* reference_types = nullptr);

}  // namespace kernelpad
