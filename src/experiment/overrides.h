#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/experiment.h"

namespace kernelpad {

// Changes to an experiment from the command line. Empty text changes nothing.
struct Overrides {
  std::string source;
  std::string ptx;  // stands in for the source's code in the launches, but not in the references
  std::string kernel;
  std::string grid;  // X[,Y[,Z]], each a size expression
  std::string block;
  std::string shared;
  std::vector<std::string> settings;  // NAME=VALUE, for a var or define that the experiment has
  std::vector<std::string> defines;   // NAME or NAME=VALUE
  std::vector<std::string> include_folders;
  std::optional<double> timeout;
};

// Throws Error if an override does not fit the experiment.
void apply(const Overrides& overrides, Experiment& experiment);

}  // namespace kernelpad
