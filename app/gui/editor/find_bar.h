#pragma once

#include "editor/view.h"

// The bar below the code, for finding, replacing and going to a line.
namespace kernelpad::gui::editing {

void open_bar(View& view, Bar bar);
// Opens the bar if it is closed.
void find_next(View& view, bool forward);
void replace_every_match(View& view);

// Makes the code's search agree with the bar. A new query selects its first match.
void update_search(View& view);

// Returns whether the key was for the bar.
bool press_in_bar(View& view, ImGuiKeyChord chord);

float bar_height(const View& view);
// At ImGui's cursor, in the regular face.
void draw_bar(View& view, bool has_keyboard);

}  // namespace kernelpad::gui::editing
