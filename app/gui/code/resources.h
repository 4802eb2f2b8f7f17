#pragma once

#include "app.h"

namespace kernelpad::gui {

// One kernel's registers, spills, stack, shared memory and occupancy, with a list of the others.
void draw_resources(App& app, const Code& code, int architecture);

}  // namespace kernelpad::gui
