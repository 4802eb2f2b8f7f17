#include "layout.h"

#include <algorithm>
#include <fstream>

#include "support/files.h"

namespace kernelpad::gui {
namespace {

std::filesystem::path layout_file() {
  return cache_folder() / "window-layout";
}

}  // namespace

void Layout::change_zoom(float steps) {
  zoom = std::clamp(zoom + steps / 8, 0.75F, 2.5F);
}

Layout load_layout() {
  Layout layout;
  std::ifstream file(layout_file());
  file >> layout.form >> layout.editor_width >> layout.editor_height >> layout.zoom;
  layout.change_zoom(0);
  return file ? layout : Layout{};
}

// A layout that cannot be kept is no reason to trouble someone who is leaving.
void save_layout(const Layout& layout) {
  std::error_code error;
  std::filesystem::create_directories(cache_folder(), error);
  std::ofstream(layout_file()) << layout.form << ' ' << layout.editor_width << ' '
                               << layout.editor_height << ' ' << layout.zoom << '\n';
}

}  // namespace kernelpad::gui
