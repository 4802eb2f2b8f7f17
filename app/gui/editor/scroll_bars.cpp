#include "editor/scroll_bars.h"

#include <cmath>

#include "widgets/theme.h"

namespace kernelpad::gui::editing {
namespace {

int widest_visible_line(const TextArea& code) {
  constexpr int message_room = 16;  // so that a message behind a long line can be scrolled to
  const Content& content = code.text.content();
  const LineSpan lines = code.visible_lines();
  int widest = 0;
  for (int line = lines.first; line <= lines.last; ++line) {
    const Range range = content.line_range(line);
    const bool marked = std::ranges::any_of(
        code.text.marks(), [&](const Mark& mark) { return range.touches(mark.range.begin); });
    widest = std::max(widest, content.column_at(range.end) + (marked ? message_room : 0));
  }
  return widest;
}

// Never less than the present scroll, so that short lines coming into view do not move the text.
double furthest_left(const View& view) {
  return std::max(view.widest_line + 1 - view.code.columns(), view.code.left);
}

// Returns the new scroll. `scroll` and `limit` are in cells of `cell` pixels.
double draw_bar(const ImRect& box, ImGuiAxis axis, double scroll, double limit, float cell) {
  if (limit <= 0) {
    return 0;
  }
  const ImS64 before = std::llround(scroll * cell);
  const auto view = static_cast<ImS64>(box.GetSize()[axis]);
  ImS64 after = before;
  ImGui::ScrollbarEx(box, ImGui::GetID(axis), axis, &after, view,
                     view + std::llround(limit * cell));
  return std::clamp(after == before ? scroll : static_cast<double>(after) / cell, 0.0, limit);
}

void paint_overview(const TextArea& code, const ImRect& track) {
  const Content& content = code.text.content();
  const double line_height = track.GetHeight() / (code.lowest_top() + code.rows());
  const float thickness = em(0.12F);
  const auto tick = [&](int line, Tone tone, float width) {
    const float y = ImFloor(track.Min.y + static_cast<float>((line + 0.5) * line_height));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {track.Min.x, y}, {track.Min.x + width, y + thickness}, color(tone, 0.8F));
  };
  // One look for each tick that there is room for, however many matches there are.
  const int stride = std::max(static_cast<int>(thickness / line_height), 1);
  const Search& search = code.text.search();
  for (int line = 0; line < content.line_count() && !search.matches().empty(); line += stride) {
    const int last = std::min(line + stride, content.line_count()) - 1;
    if (!search.matches_in(content.whole_lines({line, last})).empty()) {
      tick(line, Tone::warning, track.GetWidth() / 4);
    }
  }
  for (const Mark& mark : code.text.marks()) {
    tick(content.line_at(mark.range.begin), tone_of(mark.severity), track.GetWidth());
  }
}

}  // namespace

ImVec2 scroll_bar_room(const View& view) {
  const float size = ImGui::GetStyle().ScrollbarSize;
  return {size, furthest_left(view) > 0 ? size : 0};
}

void draw_scroll_bars(View& view) {
  TextArea& code = view.code;
  view.widest_line = widest_visible_line(code);
  const double furthest = furthest_left(view);
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && !io.KeyCtrl) {
    code.top -= 3 * (io.MouseWheelRequestAxisSwap ? 0 : io.MouseWheel);
    code.left -= 6 * (io.MouseWheelRequestAxisSwap ? io.MouseWheel : io.MouseWheelH);
  }
  const float size = ImGui::GetStyle().ScrollbarSize;
  const ImRect upright(code.box.GetTR(), code.box.Max + ImVec2(size, 0));
  const ImRect level(code.box.GetBL(), code.box.Max + ImVec2(0, size));
  code.top = draw_bar(upright, ImGuiAxis_Y, code.top, code.lowest_top(), code.cell.y);
  code.left = draw_bar(level, ImGuiAxis_X, code.left, furthest, code.cell.x);
  if (code.lowest_top() > 0) {
    paint_overview(code, upright);
  }
}

}  // namespace kernelpad::gui::editing
