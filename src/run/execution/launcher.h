#pragma once

#include <functional>
#include <vector>

#include "report/progress.h"
#include "report/report.h"
#include "run/execution/workspace.h"

namespace kernelpad {

using ProgressSink = std::function<void(const Progress&)>;

// Throws Error, at the launch, if the device would refuse one of the workspace's launches.
void validate_launches(const Workspace& workspace);

// One entry for each launch, with nothing run yet.
std::vector<LaunchReport> describe_launches(const std::vector<PlannedLaunch>& launches);

// Runs the workspace's launches to their end, and inspects its guards. `reports` gets the counts
// and times of those that finish, even if a later one throws.
void run_launches(const Workspace& workspace, Stage stage, const ProgressSink& progress,
                  std::vector<LaunchReport>& reports);

}  // namespace kernelpad
