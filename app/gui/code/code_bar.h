#pragma once

#include "app.h"

namespace kernelpad::gui {

// The row above the code: its architecture, the switch for raw code, and Edit as PTX.
void draw_code_bar(App& app);

}  // namespace kernelpad::gui
