#pragma once

#include "app.h"

namespace kernelpad::gui::editing {

// Fills the rest of the panel with a document's code and its find bar, and gives them their input.
void draw_editor(App& app, const Document& document);

// Undo and Redo while neither the editor nor another text field has the keyboard.
void take_window_keys(App& app);

}  // namespace kernelpad::gui::editing
