#pragma once

#include <map>
#include <string>

#include "model/text/content.h"

namespace kernelpad::gui::editing {

// How often each name occurs in a text's code.
using Names = std::map<std::string, int, std::less<>>;

// Adds `weight` for each name in these lines: -1 before they change, and 1 after.
void count_names(const Content& content, LineSpan span, int weight, Names& names);

}  // namespace kernelpad::gui::editing
