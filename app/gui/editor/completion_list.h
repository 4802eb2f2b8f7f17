#pragma once

#include "editor/view.h"

// The list of suggestions, beside the cursor. Both do nothing while there are none.
namespace kernelpad::gui::editing {

// Call it before the code takes the mouse, since the list lies over the code.
void click_in_completion(View& view);
void paint_completion(const View& view);

}  // namespace kernelpad::gui::editing
