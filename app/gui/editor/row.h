#pragma once

#include <vector>

#include "editor/text_area.h"

namespace kernelpad::gui::editing {

// The part of one line that is in view. It paints into the current window, in the current font.
class Row {
 public:
  Row(const TextArea& area, int line);

  int line() const { return line_; }
  Range range() const { return range_; }  // of the whole line
  Range visible() const { return visible_; }
  // From the start of the area's box to its end.
  ImRect box() const;
  // Of the part of a range that is in view. A line end takes one cell.
  ImRect box_of(Range range) const;
  // Where to draw text, so that it stands on this row with its start at an offset.
  ImVec2 pen_at(size_t offset) const;

  void paint_selection(bool has_keyboard) const;
  void paint_characters() const;
  void paint_cursor() const;
  void paint_squiggle(Range range, ImU32 shade) const;

 private:
  float x_of(size_t offset) const;
  size_t paint_from(size_t offset, size_t limit, ImU32 shade) const;

  const TextArea* area_;
  int line_;
  Range range_;
  Range visible_;
  std::vector<int> columns_;  // for each byte of `visible_`, and its end
};

}  // namespace kernelpad::gui::editing
