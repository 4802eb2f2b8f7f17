#pragma once

#include "editor/view.h"

namespace kernelpad::gui::editing {

struct PaneLook {
  bool has_keyboard = false;
  int linked_line = -1;  // from 0
};

// The code with its gutter, marks and scroll bars. Returns a header's name if the user has asked
// to open it.
std::optional<std::string> draw_code_pane(View& view, const ImRect& pane, PaneLook look);

}  // namespace kernelpad::gui::editing
