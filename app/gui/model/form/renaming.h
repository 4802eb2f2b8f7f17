#pragma once

#include <string>
#include <vector>

#include "experiment/patch.h"

namespace kernelpad::gui {

struct Rewrite {
  patch::Path path;
  std::string text;
};

// The strings of an experiment that use a var, a define or a buffer, as they read with its new
// name. Throws Error if one of them already means something else by that name.
std::vector<Rewrite> renamed_uses(const Node& root, const std::string& old,
                                  const std::string& name);

}  // namespace kernelpad::gui
