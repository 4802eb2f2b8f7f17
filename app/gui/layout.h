#pragma once

namespace kernelpad::gui {

// How the window is divided, as each first panel's share of the room, and how large it draws.
struct Layout {
  float form = 0.25F;
  float editor_width = 0.68F;
  float editor_height = 0.6F;
  float zoom = 1;

  void change_zoom(float steps);
};

// The layout of the last sitting, or the default.
Layout load_layout();
void save_layout(const Layout& layout);

}  // namespace kernelpad::gui
