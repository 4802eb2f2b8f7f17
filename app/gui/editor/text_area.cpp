#include "editor/text_area.h"

#include <cmath>
#include <utility>

#include "widgets/theme.h"

namespace kernelpad::gui::editing {
namespace {

// The least scroll that shows a row or a column, with a margin if there is room for one.
double scroll_to_show(double scroll, double view, int index, double margin) {
  margin = std::min(margin, std::floor(view / 4));
  return std::max(std::min(std::max(scroll, index + 1 + margin - view), index - margin), 0.0);
}

void reveal_cursor(TextArea& area, Reveal reveal) {
  const int line = area.text.cursor_line();
  const double top = scroll_to_show(area.top, area.rows(), line, 1);
  const bool centre = reveal == Reveal::centred && top != area.top;
  area.top = centre ? std::round(line - area.rows() / 2) : top;

  constexpr double margin = 4;
  const int column = area.text.content().column_at(area.text.cursor());
  const bool near_start = column + margin < area.columns() && column < area.left + margin;
  area.left = near_start ? 0 : scroll_to_show(area.left, area.columns(), column, margin);
}

void begin_drag(TextArea& area, bool in_gutter) {
  const size_t offset = area.offset_at(ImGui::GetMousePos());
  const int clicks = (ImGui::GetMouseClickedCount(ImGuiMouseButton_Left) + 2) % 3;
  const size_t anchor = area.text.selection().anchor;
  const bool extends = ImGui::GetIO().KeyShift;
  area.drag_unit = in_gutter ? Unit::line : static_cast<Unit>(extends ? 0 : clicks);
  area.drag_origin =
      extends ? Range{anchor, anchor} : unit_at(area.text.content(), offset, area.drag_unit);
  drag_selection(area.text, area.drag_origin, offset, area.drag_unit);
}

// Beyond an edge, it scrolls at a speed that grows with the distance.
void continue_drag(TextArea& area) {
  const ImVec2 mouse = ImGui::GetMousePos();
  const ImVec2 inside = ImClamp(mouse, area.box.Min, area.box.Max);
  const ImVec2 step = (mouse - inside) / area.cell * 15 * std::min(ImGui::GetIO().DeltaTime, 0.1F);
  area.top = std::clamp(area.top + step.y, 0.0, area.lowest_top());

  const Content& content = area.text.content();
  const size_t offset = area.offset_at(inside);
  if (step.x < 0 || offset < content.line_range(content.line_at(offset)).end) {
    area.left = std::max(area.left + step.x, 0.0);
  }
  drag_selection(area.text, area.drag_origin, offset, area.drag_unit);
}

}  // namespace

double TextArea::lowest_top() const {
  const double spare = rows() > 3 ? 2 : 0;
  return std::max(text.content().line_count() + spare - std::max(rows(), 1.0), 0.0);
}

LineSpan TextArea::visible_lines() const {
  const int last = text.content().line_count() - 1;
  return {std::min(static_cast<int>(top), last), std::min(static_cast<int>(top + rows()), last)};
}

ImVec2 TextArea::position_of(int line, int column) const {
  return ImFloor(box.Min + ImVec2(static_cast<float>((column - left) * cell.x),
                                  static_cast<float>(std::round((line - top) * cell.y))));
}

size_t TextArea::offset_at(ImVec2 position) const {
  const ImVec2 cells = (position - box.Min) / cell;
  const double last = text.content().line_count() - 1;
  return offset_near(text.content(), static_cast<int>(std::clamp(top + cells.y, 0.0, last)),
                     left + cells.x);
}

ImVec2 cell_size() {
  return {ImGui::GetFontBaked()->GetCharAdvance('M'), ImGui::GetFontSize() + 2 * em(0.06F)};
}

void lay_out(TextArea& area, const ImRect& box) {
  area.cell = cell_size();
  area.box = {box.Min, ImMax(box.Max, box.Min + area.cell)};
  if (const Reveal reveal = std::exchange(area.reveal, Reveal::no); reveal != Reveal::no) {
    reveal_cursor(area, reveal);
  }
  area.top = std::clamp(area.top, 0.0, area.lowest_top());
}

bool select_with_mouse(TextArea& area, const char* id, const ImRect& target, bool has_gutter) {
  ImGui::SetCursorScreenPos(target.Min);
  ImGui::InvisibleButton(id, ImMax(target.GetSize(), ImVec2(1, 1)));
  const bool in_gutter = has_gutter && ImGui::GetMousePos().x < area.box.Min.x - area.cell.x / 2;
  if ((ImGui::IsItemHovered() && !in_gutter) || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  }
  if (ImGui::IsItemActivated()) {
    begin_drag(area, in_gutter);
    return true;
  }
  // The frame in which the button comes up may also bring the mouse's last move.
  const bool held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  if (held && ImGui::IsMousePosValid() && ImGui::IsMouseDragPastThreshold(0, area.cell.x / 3)) {
    // Keys may have shortened the text since the click.
    area.drag_origin.end = std::min(area.drag_origin.end, area.text.bytes().size());
    area.drag_origin.begin = std::min(area.drag_origin.begin, area.drag_origin.end);
    continue_drag(area);
  }
  return false;
}

}  // namespace kernelpad::gui::editing
