#pragma once

#include "model/text/text.h"

// Ways to move the cursor and to select.
namespace kernelpad::gui::editing {

enum class Motion { left, right, word_left, word_right, home, end, top, bottom };

// `home` is the end of the indentation or, from there, the start of the line.
size_t destination(const Content& content, size_t offset, Motion motion);

// With `extend`, the selection keeps its anchor.
void move(Text& text, Motion motion, bool extend);
// Down, or up if negative. It returns to its column after shorter lines.
void move_by_lines(Text& text, int lines, bool extend);

// The place nearest to a point that is `column` cells into a line.
size_t offset_near(const Content& content, int line, double column);

enum class Unit { character, word, line };

// What one, two or three clicks select.
Range unit_at(const Content& content, size_t offset, Unit unit);
// Selects from `origin` to `offset`, in whole units.
void drag_selection(Text& text, Range origin, size_t offset, Unit unit);
void select_all(Text& text);

// A selection that ends at the very start of a line leaves that line out.
LineSpan selected_lines(const Text& text);

}  // namespace kernelpad::gui::editing
