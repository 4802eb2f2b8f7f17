#pragma once

#include <string>
#include <string_view>

#include "model/text/motion.h"
#include "model/text/text.h"

// What the editing keys and commands do to a text.
namespace kernelpad::gui::editing {

// One character, in place of the selection. Each word is a step to undo.
void type(Text& text, std::string_view character);
// Erases the selection or, if there is none, as far as a motion goes. Within an indentation of
// spaces, a step to the left is a level.
void erase(Text& text, Motion motion);

// The selection or, if there is none, the cursor's whole line.
Range range_to_copy(const Text& text);
// Its lines end as the line that they go into does.
void paste(Text& text, std::string_view pasted);

// These work on the selected lines.
void toggle_comment(Text& text);
void duplicate_lines(Text& text);
void delete_lines(Text& text);
void move_lines(Text& text, bool down);

// Selects the next or the previous match of the text's search, if there is one.
void select_match(Text& text, bool forward);
// Replaces the selection if it is a match, and selects the next one.
void replace_match(Text& text, const std::string& replacement);
// One step to undo. Returns how many there were.
size_t replace_all(Text& text, const std::string& replacement);

void jump_to_partner(Text& text);

}  // namespace kernelpad::gui::editing
