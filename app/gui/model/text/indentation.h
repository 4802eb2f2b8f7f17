#pragma once

#include <string>

#include "model/text/text.h"

// Indenting, in the style that the file already has.
namespace kernelpad::gui::editing {

// One level: a tab, or some spaces. Two spaces if the text gives no hint.
std::string indent_unit(const Content& content);

// Enter: the new line is indented as its statement is, and one level more after a bracket opens.
void break_line(Text& text);
// The indentation that a line should have once this bracket is typed at its start.
std::optional<std::string> indentation_for_closing(const Content& content, size_t offset,
                                                   char closing);

// Tab: indents selected lines, or else goes to the next stop.
void press_tab(Text& text);
void indent_lines(Text& text);
void unindent_lines(Text& text);

}  // namespace kernelpad::gui::editing
