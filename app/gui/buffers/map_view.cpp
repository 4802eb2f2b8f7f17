#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "buffers/elements.h"
#include "buffers/marks.h"
#include "buffers/views.h"
#include "widgets/basics.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr double brightest_byte = 255;

// An image runs from 0 to 255 in bytes, and otherwise from 0 to 1 or as much further as it needs.
ValueRange range_of(const Scene& scene, const Mosaic& mosaic) {
  if (scene.view.scale_follows_view && !scene.shows_colors()) {
    return mosaic.range_in(scene.view.map.x().visible(), scene.view.map.y().visible());
  }
  ValueRange range = mosaic.range;
  if (scene.kind == ViewKind::image) {
    const Member& member = scene.member();
    const bool bytes = member.bytes == 1 && member.kind == TypeKind::unsigned_integer;
    range.include(0, bytes ? brightest_byte : 1);
  }
  return range;
}

ImRect box_of(const Canvas& canvas, const Camera& camera, Interval columns, Interval rows) {
  const auto corner = [&](uint64_t column, uint64_t row) {
    return canvas.on_screen({camera.x().pixel(static_cast<double>(column)),
                             camera.y().pixel(static_cast<double>(row))});
  };
  return {corner(columns.first, rows.first), corner(columns.end, rows.end)};
}

void draw_piece(const Scene& scene, const Canvas& canvas, const Piece& piece,
                const TileStyle& style) {
  const Camera& camera = scene.view.map;
  Interval columns = {piece.place.x.first, piece.place.x.end()};
  Interval rows = {piece.place.y.first, piece.place.y.end()};
  if (!piece.exact()) {
    // A coarse cell reaches far past the buffer's edge.
    columns.end = std::min(columns.end, scene.grid.columns);
    rows.end = std::min(rows.end, scene.grid.rows());
  }
  ImRect area = box_of(canvas, camera, columns, rows);
  area.ClipWithFull(canvas.area);
  const auto cell = [](const Axis& axis, const TileSide& side, float pixel) {
    return static_cast<float>(
        std::ldexp(axis.position(pixel) - static_cast<double>(side.first), -side.level));
  };
  const ImVec2 low = area.Min - canvas.area.Min;
  const ImVec2 high = area.Max - canvas.area.Min;
  const ImVec4 part = {cell(camera.x(), piece.tile.x, low.x), cell(camera.y(), piece.tile.y, low.y),
                       cell(camera.x(), piece.tile.x, high.x),
                       cell(camera.y(), piece.tile.y, high.y)};
  scene.state.painter.draw_tile(area, piece, part, style);
}

void print_values(const Scene& scene, const Canvas& canvas) {
  const Camera& camera = scene.view.map;
  if (camera.x().scale < em(3) || camera.y().scale < em(1.5F) || scene.shows_colors()) {
    return;
  }
  const auto characters = static_cast<size_t>((camera.x().scale - em(0.6F)) / text_width("0"));
  const Interval rows = camera.y().visible();
  const Interval columns = camera.x().visible();
  for (uint64_t row = rows.first; row < rows.end; ++row) {
    for (uint64_t column = columns.first; column < columns.end; ++column) {
      const uint64_t index = scene.grid.index(row, column);
      const std::optional<Element> element = index < scene.grid.elements
                                                 ? find_element(scene, index, scene.sitting.before)
                                                 : std::nullopt;
      if (element) {
        draw_label(box_of(canvas, camera, {column, column + 1}, {row, row + 1}).GetCenter(),
                   {0.5F, 0.5F}, element->text(scene.member(), characters),
                   look_of(element->marks_of(scene.member())).tone);
      }
    }
  }
}

void draw_scale(const Scene& scene, const Canvas& canvas, const TileStyle& style) {
  const ImRect bar = {canvas.area.Max.x + em(0.3F), canvas.area.Min.y + mark_size(),
                      canvas.area.Max.x + em(0.9F), canvas.area.Max.y - mark_size()};
  scene.state.painter.draw_scale(bar, style.heat_map);
  bool& follows = scene.view.scale_follows_view;
  ImGui::SetCursorScreenPos(bar.Min);
  follows ^= ImGui::InvisibleButton("scale", bar.GetSize() + ImVec2(ruler_width(value_digits), 0));
  if (style.range.empty()) {
    return;
  }
  tooltip(fmt::format("From {} to {}. Click to scale the colours to {}",
                      short_number(style.range.least, 2 * value_digits),
                      short_number(style.range.most, 2 * value_digits),
                      follows ? "the whole buffer" : "the part in view"));
  const auto label = [&](float share, const std::string& words, Tone tone) {
    draw_words({bar.Max.x + em(0.25F), std::lerp(bar.Max.y, bar.Min.y, share)}, {0, 1 - share},
               words, tone);
  };
  for (const float share : {0.0F, 0.5F, 1.0F}) {
    if (style.range.least < style.range.most || share == 0.5F) {
      label(
          share,
          short_number(std::lerp(style.range.least, style.range.most, double{share}), value_digits),
          Tone::dim);
    }
  }
  if (follows) {
    label(0.25F, "in view", Tone::accent);
  }
}

// They stay beside a picture that is smaller than the canvas.
void draw_rulers(const Scene& scene, const Canvas& canvas, const TileStyle& style) {
  const Camera& camera = scene.view.map;
  const auto spare = [](const Axis& axis) {
    return static_cast<float>(std::max(axis.pixel(0) - mark_size(), 0.0));
  };
  Canvas shorter = canvas;
  shorter.area.Max.y -= spare(camera.y());
  draw_column_ruler(shorter, camera.x());
  Canvas narrower = canvas;
  narrower.area.Expand({-spare(camera.x()), 0});
  draw_row_ruler(narrower, camera.y());
  if (!scene.shows_colors()) {
    draw_scale(scene, narrower, style);
  }
}

Interval block_at(double position, int level) {
  const uint64_t first = static_cast<uint64_t>(position) >> level << level;
  return {first, first + (uint64_t{1} << level)};
}

Pointed point_at(const Scene& scene, const Canvas& canvas, const Mosaic& mosaic,
                 const TileStyle& style) {
  const Grid& grid = scene.grid;
  const Point place = {scene.view.map.x().position(canvas.mouse->x),
                       scene.view.map.y().position(canvas.mouse->y)};
  Pointed pointed = {.clicked = canvas.clicked};
  if (place.x < 0 || place.y < 0) {
    return pointed;
  }
  const auto column = static_cast<uint64_t>(place.x);
  const uint64_t index = grid.index(static_cast<uint64_t>(place.y), column);
  if (column < grid.columns && index < grid.elements) {
    pointed.index = index;
  }
  const Interval columns = block_at(place.x, style.mark_level_x);
  const Interval rows = block_at(place.y, style.mark_level_y);
  pointed.marks = mosaic.marks_in(columns, rows);
  if (pointed.marks != 0) {
    pointed.search = Search::near(
        grid.row_length(), rows, {columns.first * grid.group, columns.end * grid.group},
        {place.x * static_cast<double>(grid.group), place.y}, pointed.marks);
  }
  return pointed;
}

}  // namespace

Pointed draw_map(const Scene& scene, const ImRect& area) {
  const Grid& grid = scene.grid;
  const Camera& camera = scene.view.map;
  const float scale_width = scene.shows_colors() ? 0 : em(0.8F) + ruler_width(value_digits);
  const Canvas canvas(scene, {area.Min + ImVec2(ruler_width(std::to_string(grid.rows()).size()), 0),
                              area.Max - ImVec2(scale_width, ruler_height())});
  canvas.explore(scene, scene.view.map);

  const Mosaic mosaic = cover(scene.cache, scene.layer(), camera.x(), camera.y(), em() / 16);
  const TileStyle style = {range_of(scene, mosaic), scene.kind == ViewKind::heat_map,
                           level_for(camera.x(), mark_size()), level_for(camera.y(), mark_size())};
  {
    const Clipping clipping(canvas.area);
    for (const Piece& piece : mosaic.pieces) {
      draw_piece(scene, canvas, piece, style);
    }
    print_values(scene, canvas);
    if (scene.view.selected) {
      const uint64_t column = grid.column_of(*scene.view.selected);
      const uint64_t row = grid.row_of(*scene.view.selected);
      draw_selection(box_of(canvas, camera, {column, column + 1}, {row, row + 1}));
    }
  }
  draw_rulers(scene, canvas, style);
  return canvas.mouse ? point_at(scene, canvas, mosaic, style) : Pointed{};
}

}  // namespace kernelpad::gui::buffers
