#pragma once

#include <string>

#include "app.h"
#include "commands.h"

namespace kernelpad::gui {

// One frame: takes in news from the engine, draws the panels, and then does what the user asked.
// Returns whether something changed that the next frame has yet to show.
bool run_frame(App& app, const Commands& commands);

// "saxpy.cu • — Passed — Kernelpad"
std::string window_title(const App& app);

}  // namespace kernelpad::gui
