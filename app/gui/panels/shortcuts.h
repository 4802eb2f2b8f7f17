#pragma once

#include <vector>

#include "commands.h"

namespace kernelpad::gui {

// Every command that has a key, under the name of its menu.
Sheet shortcuts_dialog(const std::vector<Command>& table);

}  // namespace kernelpad::gui
