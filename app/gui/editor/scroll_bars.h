#pragma once

#include "editor/view.h"

namespace kernelpad::gui::editing {

// What the bars take from the right and the bottom of the code's box.
ImVec2 scroll_bar_room(const View& view);

// Scrolls the code with the wheel and the bars. The upright one shows where marks and matches are.
void draw_scroll_bars(View& view);

}  // namespace kernelpad::gui::editing
