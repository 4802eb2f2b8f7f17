#pragma once

#include <string_view>

#include "buffers/shader.h"
#include "report/report.h"

namespace kernelpad::gui {

// A bar that shows where in a buffer the wrong and unwritten elements are. It must be made and
// destroyed while the window's OpenGL context is current.
class MismatchStrip {
 public:
  MismatchStrip();

  // Takes the panel's width. The check's map must not be empty.
  void draw(const CheckReport& check) const;

  // A sample of a mark's colour and pattern, and dim words beside it, as one item.
  void draw_legend_entry(uint8_t mark_bit, std::string_view words) const;
  // The same sample, anywhere.
  void draw_sample(ImVec2 low, ImVec2 high, uint8_t marks) const;

 private:
  void draw_cells(ImVec2 low, ImVec2 high, std::span<const uint8_t> cells) const;
  void draw_legend(const CheckReport& check) const;

  buffers::Shader shader_;
};

}  // namespace kernelpad::gui
