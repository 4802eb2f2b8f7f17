#pragma once

#include <optional>

#include <imgui_internal.h>

#include "buffers/canvas.h"
#include "buffers/state.h"

namespace kernelpad::gui {
struct App;
}

// The Buffers tab and its parts.
namespace kernelpad::gui::buffers {

// What the mouse rests on in a picture.
struct Pointed {
  std::optional<uint64_t> index;
  // The marked block that is drawn there, if it is more than the element.
  uint8_t marks = 0;
  std::optional<Search> search;
  bool clicked = false;
};

void draw_panel(App& app, State& state);

// Each fills the area, rulers and all.
Pointed draw_table(const Scene& scene, const ImRect& area);
Pointed draw_plot(const Scene& scene, const ImRect& area);
Pointed draw_histogram(const Scene& scene, const ImRect& area);
Pointed draw_map(const Scene& scene, const ImRect& area);  // a heat map or an image

// The buffer, the view and their options, above the picture.
void draw_controls(const Scene& scene, const std::vector<CheckReport>& checks);
// The legend and the selected element, below it.
void draw_readout(App& app, const Scene& scene, bool outdated);
float readout_height();

}  // namespace kernelpad::gui::buffers
