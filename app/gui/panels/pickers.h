#pragma once

#include <vector>

#include "commands.h"

// Dialogs that narrow a list as the user types.
namespace kernelpad::gui {

// Every command, recent file and example.
Sheet palette_dialog(App& app, const std::vector<Command>& table);

// The examples, each with what it shows and its text.
Sheet gallery_dialog(App& app);

}  // namespace kernelpad::gui
