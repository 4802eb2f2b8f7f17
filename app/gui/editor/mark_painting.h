#pragma once

#include "editor/row.h"
#include "editor/view.h"

// Problems, shown on their lines. They fade while they are older than the text.
namespace kernelpad::gui::editing {

// A tint across the line, and a dot in the gutter.
void paint_mark_band(const View& view, const Row& row, const ImRect& band);

// The underlines, and the worst message behind the line. The code must be the last item, which
// gets the line's whole messages as its tooltip.
void paint_marks(const View& view, const Row& row);

}  // namespace kernelpad::gui::editing
