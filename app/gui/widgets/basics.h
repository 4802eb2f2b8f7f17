#pragma once

#include <string>
#include <string_view>

#include "widgets/theme.h"

// The small widgets that every panel shares. Text is shown as it is, never as a format or a label.
namespace kernelpad::gui {

void text(std::string_view words, Tone tone = Tone::text);
void wrapped_text(std::string_view words, Tone tone = Tone::text);
// Ends in an ellipsis, with the whole text as its tooltip, if it is wider than `width`.
void elided_text(std::string_view words, Tone tone, float width);
float text_width(std::string_view words);

// For the last item.
void tooltip(std::string_view words);

// Fills the rest of an empty panel with the next step to take.
void empty_state(std::string_view words);

bool primary_button(const char* label);
// A button with no background until the mouse is on it.
bool quiet_button(const char* label, Tone tone, std::string_view help = {});
float button_width(const char* label);

// A button that shows a choice, and opens a list below it. With no choice, it is only the arrow.
// If this returns true, fill the list and end it with ImGui::EndCombo.
bool begin_dropdown(const char* id, std::string_view choice, float width);

// A line of a list, with a dim remark behind it.
bool list_row(std::string_view words, std::string_view remark = {}, bool selected = false);

// Stays on the line, and moves to where an item of this width ends at its right edge.
void align_right(float width);

// A rounded region that holds one panel. End it with ImGui::EndChild.
void begin_panel(const char* id, ImVec2 size, Tone background, ImVec2 padding);

// The gap between two panels, which can be dragged. `share` is the first one's part of `total`.
void splitter(const char* id, bool side_by_side, float total, float& share);
float splitter_width();

}  // namespace kernelpad::gui
