#pragma once

#include <string>
#include <vector>

#include "experiment/node.h"

namespace kernelpad::gui {

// The values that a var's slider stops at, in rising order and as TOML spells them. They lie around
// the var's own value, which is among them as `spelling` gives it, and they are of its kind: whole,
// real, or "1 << k". There are none for a var that depends on others, or is no finite number.
std::vector<std::string> slider_stops(const Node& var, const std::string& toml);

}  // namespace kernelpad::gui
