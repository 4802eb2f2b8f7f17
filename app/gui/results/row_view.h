#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <imgui.h>

namespace kernelpad::gui {

struct RowRange {
  int64_t first = 0;
  int64_t end = 0;
};

// A scrolling list of one-line rows, which the mouse and the keys select. It scrolls by rows and
// not by pixels, since a float cannot count the pixels of a million rows.
class RowView {
 public:
  // Draws a row at a place on screen, and returns its width.
  using Paint = std::function<float(int64_t row, ImVec2 place)>;

  // Fills the rest of the window, with rows as high as the current font. Returns the rows that
  // the user has asked to copy, if any.
  std::optional<RowRange> draw(int64_t rows, const Paint& paint);

  // Empty if there is none.
  RowRange selection() const;
  void clear_selection() { anchor_ = -1; }

 private:
  void take_mouse(int64_t rows, float top);
  void take_keys(int64_t rows, int64_t page);
  void move_to(int64_t row, bool extend);
  void draw_scrollbar(int64_t rows, int64_t page);
  std::optional<RowRange> take_copy(int64_t rows);

  int64_t top_ = 0;
  float wheel_ = 0;  // rows that a fine wheel has turned, short of a whole one
  float widest_ = 0;
  int64_t anchor_ = -1;
  int64_t cursor_ = 0;
};

}  // namespace kernelpad::gui
