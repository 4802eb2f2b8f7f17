#pragma once

#include "commands.h"
#include "editor/keys.h"

namespace kernelpad::gui::editing {

// Its keys are left to the editor, so that any other text field keeps them too.
Command command_of(const Binding& binding);

}  // namespace kernelpad::gui::editing
