#include <algorithm>
#include <cmath>
#include <limits>

#include "buffers/elements.h"
#include "buffers/marks.h"
#include "buffers/views.h"
#include "model/buffers/series.h"
#include "widgets/basics.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr Texel no_ink = {1, 0, 0, 0};

int mark_reach() {
  return static_cast<int>(em(0.2F));
}

// The values on screen, with room above them for the marks.
ValueRange range_of(const std::vector<PlotColumn>& columns) {
  ValueRange range;
  for (const PlotColumn& column : columns) {
    range.include(column.values.least, column.values.most);
  }
  if (range.empty()) {
    return {0, 1};
  }
  const double tenth = range.least < range.most ? range.most / 10 - range.least / 10
                       : range.most == 0        ? 1
                                                : std::abs(range.most) / 10;
  constexpr double largest = std::numeric_limits<double>::max();
  return {std::max(range.least - tenth, -largest), std::min(range.most + 2 * tenth, largest)};
}

std::vector<Texel> texels_of(const std::vector<PlotColumn>& columns, ValueRange PlotColumn::* ink,
                             const ValueRange& range) {
  std::vector<Texel> texels(columns.size(), no_ink);
  for (size_t index = 0; index < columns.size(); ++index) {
    const ValueRange& values = columns[index].*ink;
    if (!values.empty()) {
      texels[index] = {texel_share(range.share(values.least)),
                       texel_share(range.share(values.most))};
    }
    texels[index][3] = columns[index].marks;
  }
  return texels;
}

// A dot for each element once they are far enough apart, and then its value.
void draw_points(const Scene& scene, const Canvas& canvas, const ValueRange& range) {
  const Axis& x = scene.view.plot.x();
  const Interval visible = x.scale >= mark_size() ? x.visible() : Interval{};
  for (uint64_t index = visible.first; index < visible.end; ++index) {
    const std::optional<Element> element = find_element(scene, index, scene.sitting.before);
    const uint8_t marks = element ? element->marks_of(scene.member()) : mark::unwritten;
    if ((marks & (mark::unwritten | mark::not_finite)) != 0) {
      continue;
    }
    const double share = range.share(as_double(element->value(scene.member())));
    const ImVec2 place = canvas.on_screen(
        {x.pixel(static_cast<double>(index) + 0.5), (1 - share) * canvas.size().y});
    ImGui::GetWindowDrawList()->AddCircleFilled(place, em(0.18F),
                                                color(marks != 0 ? Tone::bad : Tone::accent));
    if (x.scale >= em(3)) {
      const auto characters = static_cast<size_t>((x.scale - em(0.6F)) / text_width("0"));
      draw_label(place - ImVec2(0, em(0.4F)), {0.5F, 1}, element->text(scene.member(), characters),
                 look_of(marks).tone);
    }
  }
}

void draw_cursor(const Canvas& canvas, double pixel, ImU32 shade) {
  ImGui::GetWindowDrawList()->AddLine(canvas.on_screen({pixel, 0}),
                                      canvas.on_screen({pixel, canvas.size().y}), shade, em() / 16);
}

Pointed point_at(const Scene& scene, const Canvas& canvas, const std::vector<PlotColumn>& columns) {
  const Axis& x = scene.view.plot.x();
  const double pixel = canvas.mouse->x;
  const double position = x.position(pixel);
  Pointed pointed = {.clicked = canvas.clicked};
  if (position >= 0 && position < x.extent) {
    pointed.index = static_cast<uint64_t>(position);
  }
  pointed.marks = columns[std::min(static_cast<size_t>(pixel), columns.size() - 1)].marks;
  if (pointed.marks != 0) {
    Axis around = x;
    around.pixels = 2 * (mark_reach() + 2);
    around.first = x.position(pixel - around.pixels / 2);
    pointed.search =
        Search::near(scene.grid.elements, {0, 1}, around.visible(), {position, 0}, pointed.marks);
  }
  return pointed;
}

}  // namespace

Pointed draw_plot(const Scene& scene, const ImRect& area) {
  View& view = scene.view;
  const Axis& x = view.plot.x();
  const Canvas canvas(scene, {area.Min + ImVec2(ruler_width(value_digits), 0),
                              area.Max - ImVec2(0, ruler_height())});
  canvas.explore(scene, view.plot);

  const std::vector<PlotColumn> columns =
      plot_columns(cover(scene.cache, scene.layer(), x, {.extent = 1}, 0.5), x, mark_reach());
  const ValueRange range = range_of(columns);
  const std::string base = draw_value_ruler(canvas, range);
  draw_column_ruler(canvas, x);

  const Clipping clipping(canvas.area);
  for (const auto& [ink, opacity] :
       {std::pair{&PlotColumn::values, 0.45F}, {&PlotColumn::line, 1.0F}}) {
    scene.state.painter.draw_columns(canvas.area, texels_of(columns, ink, range),
                                     {opacity, em() / 20, em(0.875F)});
  }
  draw_points(scene, canvas, range);
  if (!base.empty()) {
    draw_label(canvas.area.Min + ImVec2(em(0.4F), em()), {}, "values from " + base, Tone::dim);
  }
  if (view.selected) {
    draw_cursor(canvas, x.pixel(static_cast<double>(*view.selected) + 0.5), color(Tone::text));
  }
  if (!canvas.mouse) {
    return {};
  }
  draw_cursor(canvas, canvas.mouse->x, color(Tone::text, 0.3F));
  return point_at(scene, canvas, columns);
}

}  // namespace kernelpad::gui::buffers
