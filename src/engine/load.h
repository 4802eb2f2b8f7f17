#pragma once

#include <string>
#include <vector>

#include "engine/request.h"
#include "experiment/experiment.h"

namespace kernelpad {

// The experiment that a request means, with its overrides. A source with no experiment can only be
// compiled. `files` gets what was read or looked for, even if this throws Error.
Experiment load_experiment(const Request& request, std::vector<Dependency>& files);

// Whether `text` is auto, cpu, gpu or gpu:N.
bool is_device_selector(std::string_view text);

}  // namespace kernelpad
