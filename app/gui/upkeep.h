#pragma once

#include "app.h"

// What the window does unasked: it follows the disk and the typing, and keeps what must last.
namespace kernelpad::gui {

// Call it at the end of every frame. Returns whether something changed that is yet to be drawn.
bool do_upkeep(App& app);

// How long the window may sleep if nothing happens. It is infinite when all is done.
double seconds_to_upkeep(const App& app);

}  // namespace kernelpad::gui
