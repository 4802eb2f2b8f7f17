#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <imgui_internal.h>

#include "buffers/state.h"
#include "model/buffers/labels.h"

// What the views share: the mouse and the keys, and the rulers around a picture.
namespace kernelpad::gui::buffers {

// The part of a view that the mouse works in. Making it adds the item that takes the input.
class Canvas {
 public:
  Canvas(const Scene& scene, const ImRect& area);

  Point size() const { return {area.GetWidth(), area.GetHeight()}; }
  // Clamped to well outside the area, so that a float holds it.
  ImVec2 on_screen(Point pixel) const;
  // Whether the key was pressed while the canvas has the keyboard.
  bool takes(ImGuiKeyChord key) const;

  // The wheel and the = and - keys zoom, a drag pans, and F fits.
  void steer(Camera& camera) const;
  // Lays the camera over the buffer, steers it, and has it follow the selection.
  void explore(const Scene& scene, Camera& camera) const;
  // With the arrows, Home, End and the page keys.
  void move_selection(const Scene& scene, uint64_t page_rows) const;

  ImRect area;
  std::optional<Point> mouse;  // in pixels from the top left, while it rests on the canvas
  bool clicked = false;        // pressed and released without a drag
  Point drag;                  // since the last frame
  Point wheel;

 private:
  ImGuiID id_ = 0;
};

// Draws within the area for as long as it lives.
class Clipping {
 public:
  explicit Clipping(const ImRect& area) { ImGui::PushClipRect(area.Min, area.Max, true); }
  ~Clipping() { ImGui::PopClipRect(); }
  Clipping(const Clipping&) = delete;
  Clipping& operator=(const Clipping&) = delete;
};

// `anchor` says which point of the words is at `place`: {1, 0.5} is the middle of their right end.
void draw_words(ImVec2 place, ImVec2 anchor, std::string_view words, Tone tone);
// The same, on a backing that keeps them legible over a picture. They are left out if they would be
// cut off, since part of a number is another number.
void draw_label(ImVec2 place, ImVec2 anchor, std::string_view words, Tone tone);
void draw_selection(const ImRect& box);
// A small tooltip that shows at once. The remark is a second line.
void mouse_note(std::string_view words, std::string_view remark, Tone remark_tone);

// The least that a marked element takes on screen.
float mark_size();
float ruler_height();
// Of a ruler whose longest label has this many digits.
float ruler_width(size_t digits);
// Each is at a pixel of the canvas.
void draw_bottom_tick(const Canvas& canvas, double pixel, std::string_view label);
void draw_left_tick(const Canvas& canvas, double pixel, std::string_view label);
void draw_column_ruler(const Canvas& canvas, const Axis& x);
void draw_row_ruler(const Canvas& canvas, const Axis& y);
// With a line across the canvas at each. `range` runs from its bottom to its top. Returns the
// number that the labels count from, if any.
std::string draw_value_ruler(const Canvas& canvas, const ValueRange& range, double least_step = 0);
constexpr size_t value_digits = 6;

}  // namespace kernelpad::gui::buffers
