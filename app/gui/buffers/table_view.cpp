#include <algorithm>
#include <cmath>

#include "buffers/elements.h"
#include "buffers/marks.h"
#include "buffers/views.h"
#include "run/layout.h"
#include "widgets/basics.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr double rows_per_notch = 3;
constexpr uint64_t rows_fetched_ahead = 16;

// With one element to a row, the columns are its members. Otherwise they are the buffer's.
struct Sheet {
  const Scene& scene;
  bool by_member = scene.grid.columns == 1;
  size_t characters = 0;  // that a value may have
  Axis x;
  Axis y;

  uint64_t index(uint64_t row, uint64_t column) const {
    return scene.grid.index(row, by_member ? 0 : column);
  }
  size_t member(uint64_t column) const { return by_member ? column : scene.view.member; }
  uint64_t selected_column() const {
    return by_member ? scene.view.member : scene.grid.column_of(*scene.view.selected);
  }
  ImRect box(const Canvas& canvas, uint64_t row, uint64_t column) const {
    const ImVec2 corner =
        canvas.on_screen({x.pixel(static_cast<double>(column)), y.pixel(static_cast<double>(row))});
    return {corner, corner + ImVec2(static_cast<float>(x.scale), static_cast<float>(y.scale))};
  }
};

// Every digit of an integer, and of a float where it has the row to itself.
size_t characters_for(const Member& member, bool alone) {
  if (is_real(member.kind)) {
    return alone ? 8 + 2 * member.bytes : 9;
  }
  return std::max<size_t>(member.bytes * 5 / 2 + 1, alone ? 9 : 4);
}

size_t characters_for(const Sheet& sheet) {
  const View& view = sheet.scene.view;
  if (!sheet.by_member) {
    return characters_for(sheet.scene.member(), false);
  }
  size_t most = 0;
  for (const Member& member : view.members) {
    most = std::max({most, characters_for(member, view.members.size() == 1), member.path.size()});
  }
  return most;
}

// Only whole columns are shown, since part of a number is another number.
Axis column_axis(uint64_t columns, double room, double least_width) {
  const double fitting = std::max(std::floor(room / least_width), 1.0);
  const double width = std::floor(room / fitting);
  return {static_cast<double>(columns), width * fitting, width};
}

// Dear ImGui's own works in floats, with which the end of a long table is out of reach.
void draw_scrollbar(Axis& axis, const ImRect& track, ImGuiAxis direction) {
  const double range = axis.extent - axis.span();
  if (range <= 0) {
    return;
  }
  const double length = track.GetSize()[direction];
  const double thumb =
      std::min(std::max<double>(length * axis.span() / axis.extent, em(1.5F)), length / 2);
  ImGui::SetCursorScreenPos(track.Min);
  ImGui::InvisibleButton(direction == ImGuiAxis_X ? "across" : "down", track.GetSize());
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    const double mouse = (ImGui::GetMousePos() - track.Min)[direction];
    const bool on_thumb =
        std::abs(mouse - thumb / 2 - axis.first / range * (length - thumb)) < thumb / 2;
    if (ImGui::GetIO().MouseDelta[direction] != 0 || (ImGui::IsItemActivated() && !on_thumb)) {
      axis.scroll_to((mouse - thumb / 2) / (length - thumb) * range);
    }
  }
  ImRect grab = track;
  grab.Min[direction] += static_cast<float>(axis.first / range * (length - thumb));
  grab.Max[direction] = grab.Min[direction] + static_cast<float>(thumb);
  grab.Expand(-em(0.15F));
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImGui::GetWindowDrawList()->AddRectFilled(grab.Min, grab.Max,
                                            color(lit ? Tone::faint : Tone::hover), em());
}

void scroll(Sheet& sheet, const Canvas& canvas) {
  const Scene& scene = sheet.scene;
  View& view = scene.view;
  const Point wheel = ImGui::GetIO().KeyShift ? Point{canvas.wheel.y, 0} : canvas.wheel;
  sheet.x.scroll_to(view.table.x - wheel.x - canvas.drag.x / sheet.x.scale);
  sheet.y.scroll_to(view.table.y - wheel.y * rows_per_notch - canvas.drag.y / sheet.y.scale);
  canvas.move_selection(scene, static_cast<uint64_t>(sheet.y.span()));
  if (view.selected && view.reveal == Reveal::zoom) {
    sheet.y.scroll_to(static_cast<double>(scene.grid.row_of(*view.selected)) -
                      std::floor(sheet.y.span() / 2));
  }
  if (view.selected && view.reveal != Reveal::no) {
    sheet.x.scroll_into_view(sheet.selected_column());
    sheet.y.scroll_into_view(scene.grid.row_of(*view.selected));
  }
  const ImRect& area = canvas.area;
  const float bar = ImGui::GetStyle().ScrollbarSize;
  draw_scrollbar(sheet.x, {area.Min.x, area.Max.y, area.Max.x, area.Max.y + bar}, ImGuiAxis_X);
  draw_scrollbar(sheet.y, {area.Max.x, area.Min.y, area.Max.x + bar, area.Max.y}, ImGuiAxis_Y);
  view.table = {sheet.x.first, sheet.y.first};
  sheet.x.first = std::round(sheet.x.first);
}

void draw_value(const Sheet& sheet, const ImRect& box, uint64_t index, const Member& member) {
  const Scene& scene = sheet.scene;
  const std::optional<Element> element = find_element(scene, index, scene.sitting.before);
  const uint8_t marks = element ? element->marks_of(member) : 0;
  const MarkLook look = look_of(marks);
  if (marks != 0) {
    const ImVec2 gap = {em() / 16, em() / 16};
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min + gap, box.Max - gap,
                                              color(look.tone, 0.14F));
    scene.strip.draw_sample(box.Min + gap, ImVec2(box.Min.x + em(0.55F), box.Max.y - gap.y),
                            look.bit);
  }
  draw_words({box.Max.x - em(0.35F), box.GetCenter().y}, {1, 0.5F},
             element ? element->text(member, sheet.characters) : "…",
             element ? look.tone : Tone::faint);
}

void draw_cells(const Sheet& sheet, const Canvas& canvas) {
  const Scene& scene = sheet.scene;
  const Clipping clipping(canvas.area);
  const Interval rows = sheet.y.visible();
  const Interval columns = sheet.x.visible();
  for (uint64_t row = rows.first; row < rows.end; ++row) {
    for (uint64_t column = columns.first; column < columns.end; ++column) {
      if (const uint64_t index = sheet.index(row, column); index < scene.grid.elements) {
        draw_value(sheet, sheet.box(canvas, row, column), index,
                   scene.view.members[sheet.member(column)]);
      }
    }
  }
  if (scene.view.selected) {
    draw_selection(
        sheet.box(canvas, scene.grid.row_of(*scene.view.selected), sheet.selected_column()));
  }
  for (uint64_t row = rows.first - std::min(rows.first, rows_fetched_ahead);
       row < rows.end + rows_fetched_ahead; ++row) {
    prefetch_element(scene, std::min(sheet.index(row, columns.first), scene.grid.elements - 1));
  }
}

void draw_row_headings(const Sheet& sheet, const Canvas& canvas, const ImRect& area) {
  const Clipping clipping({area.Min.x, canvas.area.Min.y, area.Max.x, canvas.area.Max.y});
  const bool flat = sheet.scene.buffer.shape.size() == 1;
  const Interval rows = sheet.y.visible();
  for (uint64_t row = rows.first; row < rows.end; ++row) {
    const ImRect box = sheet.box(canvas, row, 0);
    if (row % 2 == 1) {
      ImGui::GetWindowDrawList()->AddRectFilled(
          {area.Min.x, box.Min.y}, {canvas.area.Max.x, box.Max.y}, color(Tone::text, 0.035F));
    }
    draw_words({canvas.area.Min.x - em(0.4F), box.GetCenter().y}, {1, 0.5F},
               std::to_string(flat ? sheet.index(row, 0) : row), Tone::dim);
  }
}

void draw_column_headings(const Sheet& sheet, const Canvas& canvas, const ImRect& area) {
  const Scene& scene = sheet.scene;
  ImGui::GetWindowDrawList()->AddLine({area.Min.x, canvas.area.Min.y - 1},
                                      {area.Max.x, canvas.area.Min.y - 1}, color(Tone::hover));
  const Clipping clipping({canvas.area.Min.x, area.Min.y, canvas.area.Max.x, canvas.area.Min.y});
  const Interval columns = sheet.x.visible();
  for (uint64_t column = columns.first; column < columns.end; ++column) {
    const std::string& path = scene.view.members[sheet.member(column)].path;
    const std::string number = (scene.buffer.shape.size() == 1 ? "+" : "") + std::to_string(column);
    const std::string heading = path.empty() ? "value" : path;
    draw_words({sheet.box(canvas, 0, column).Max.x - em(0.35F), area.Min.y}, {1, 0},
               sheet.by_member ? heading : number, Tone::dim);
  }
}

Pointed point_at(const Sheet& sheet, const Canvas& canvas) {
  const auto row = static_cast<uint64_t>(sheet.y.position(canvas.mouse->y));
  const auto column = static_cast<uint64_t>(sheet.x.position(canvas.mouse->x));
  const uint64_t index = sheet.index(row, column);
  if (!canvas.clicked || column >= sheet.x.visible().end || index >= sheet.scene.grid.elements) {
    return {};
  }
  sheet.scene.view.member = sheet.member(column);
  return {.index = index, .clicked = true};
}

}  // namespace

Pointed draw_table(const Scene& scene, const ImRect& area) {
  const UsingFace face(Face::code);
  const Grid& grid = scene.grid;
  const float row_height = ImGui::GetTextLineHeight() + em(0.2F);
  const float bar = ImGui::GetStyle().ScrollbarSize;
  const uint64_t last_heading = scene.buffer.shape.size() == 1 ? grid.elements : grid.rows();
  const Canvas canvas(
      scene,
      {area.Min + ImVec2(ruler_width(std::to_string(last_heading).size()) + em(0.2F), row_height),
       area.Max - ImVec2(bar, bar)});
  Sheet sheet = {scene};
  sheet.characters = characters_for(sheet);
  sheet.x = column_axis(sheet.by_member ? scene.view.members.size() : grid.columns, canvas.size().x,
                        ruler_width(sheet.characters) + em(0.6F));
  sheet.y = {static_cast<double>(grid.rows()), canvas.size().y, row_height};
  scroll(sheet, canvas);
  draw_row_headings(sheet, canvas, area);
  draw_column_headings(sheet, canvas, area);
  draw_cells(sheet, canvas);
  return canvas.mouse ? point_at(sheet, canvas) : Pointed{};
}

}  // namespace kernelpad::gui::buffers
