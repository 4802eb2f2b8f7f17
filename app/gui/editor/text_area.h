#pragma once

#include <imgui_internal.h>

#include "model/text/motion.h"
#include "model/text/text.h"

namespace kernelpad::gui::editing {

// How to bring the cursor into view at the next draw.
enum class Reveal { no, nearest, centred };

// A text on the screen: the code, or a field of the find bar.
struct TextArea {
  Text text;

  // In lines and cells, so that a zoom keeps the place.
  double top = 0;
  double left = 0;
  Reveal reveal = Reveal::no;

  // Where the last draw put it. Rows are `cell.y` high.
  ImRect box;
  ImVec2 cell{1, 1};

  // The click that a drag began with.
  Range drag_origin;
  Unit drag_unit = Unit::character;

  double rows() const { return box.GetHeight() / cell.y; }
  double columns() const { return box.GetWidth() / cell.x; }
  double lowest_top() const;
  LineSpan visible_lines() const;
  // Of a cell's top left corner, in whole pixels.
  ImVec2 position_of(int line, int column) const;
  size_t offset_at(ImVec2 position) const;
};

// In the current font.
ImVec2 cell_size();

// Puts the area in a box, and scrolls as `reveal` asks.
void lay_out(TextArea& area, const ImRect& box);

// Adds an item over `target` that selects with clicks and drags. Returns whether it was clicked.
// A click to the left of the area's box takes whole lines if `has_gutter`.
bool select_with_mouse(TextArea& area, const char* id, const ImRect& target, bool has_gutter);

}  // namespace kernelpad::gui::editing
