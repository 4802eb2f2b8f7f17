#pragma once

#include <optional>

#include "model/text/content.h"

namespace kernelpad::gui::editing {

// What stands between the quotes or the angle brackets, if the line is an #include.
std::optional<Range> included_name(const Content& content, int line);

}  // namespace kernelpad::gui::editing
