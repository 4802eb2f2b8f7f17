#pragma once

#include "report/report.h"
#include "run/execution/launcher.h"
#include "run/plan.h"

namespace kernelpad {

// Fills, launches and checks. Every Error becomes the report. `progress` hears of each stage as it
// starts, since the client's timeout counts from there.
Report execute(const Plan& plan, Device& device, const ProgressSink& progress);

}  // namespace kernelpad
