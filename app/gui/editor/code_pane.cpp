#include "editor/code_pane.h"

#include <cmath>

#include "editor/completion_list.h"
#include "editor/mark_painting.h"
#include "editor/row.h"
#include "editor/scroll_bars.h"
#include "model/text/brackets.h"
#include "model/text/includes.h"
#include "widgets/basics.h"

namespace kernelpad::gui::editing {
namespace {

// How far a frame looks for a bracket's partner, in bytes. The command has no limit.
constexpr size_t bracket_reach = 16000;

float gutter_width(const Content& content) {
  return text_width(std::to_string(std::max(content.line_count(), 10))) + em(1.9F);
}

void fill(const ImRect& box, ImU32 shade, float rounding = 0) {
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, shade, rounding);
}

void paint_band_and_number(const View& view, const Row& row, float left, PaneLook look) {
  const Text& text = view.code.text;
  const ImRect band({left, row.box().Min.y}, row.box().Max);
  const bool current = row.line() == text.cursor_line();
  if (row.line() == look.linked_line) {
    fill(band, color(Tone::accent, 0.2F));
  } else if (current && text.selection().empty()) {
    fill(band, color(Tone::text, look.has_keyboard ? 0.055F : 0.03F));
  }
  paint_mark_band(view, row, band);
  const std::string number = std::to_string(row.line() + 1);
  ImGui::GetWindowDrawList()->AddText(
      {view.code.box.Min.x - text_width(number) - em(0.8F), row.pen_at(0).y},
      color(current ? Tone::text : Tone::faint), number.c_str());
}

void paint_brackets(const Text& text, const std::vector<Row>& rows) {
  const Content& content = text.content();
  const std::optional<size_t> bracket = bracket_beside(content, text.cursor());
  const auto partner = bracket ? partner_of(content, *bracket, bracket_reach) : std::nullopt;
  if (!partner) {
    return;
  }
  for (const Row& row : rows) {
    for (const size_t at : {*bracket, *partner}) {
      if (at >= row.visible().begin && at < row.visible().end) {
        const ImRect box = row.box_of({at, at + 1});
        fill(box, color(Tone::text, 0.12F), em(0.12F));
        ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, color(Tone::dim, 0.7F), em(0.12F));
      }
    }
  }
}

void paint_row(const View& view, const Row& row, bool has_keyboard) {
  const Text& text = view.code.text;
  row.paint_selection(has_keyboard);
  for (const Range match : text.search().matches_in(row.visible())) {
    const ImRect box = row.box_of(match);
    fill(box, color(Tone::warning, 0.22F), em(0.12F));
    if (match == text.selection().range()) {
      ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, color(Tone::warning), em(0.12F));
    }
  }
  row.paint_characters();
  const Content& content = text.content();
  if (content.has_mixed_line_ends() && content.bytes()[row.range().end] == '\r') {
    ImGui::GetWindowDrawList()->AddText(row.pen_at(row.range().end), color(Tone::faint), "↵");
  }
  if (has_keyboard && view.field == Field::code) {
    row.paint_cursor();
  }
}

// With Ctrl held, the name in an #include is a link. Returns it when it is clicked.
std::optional<std::string> draw_link(const Content& content, const Row& row) {
  if (!ImGui::GetIO().KeyCtrl || !ImGui::IsItemHovered() ||
      !row.box().Contains(ImGui::GetMousePos())) {
    return std::nullopt;
  }
  const std::optional<Range> name = included_name(content, row.line());
  if (!name) {
    return std::nullopt;
  }
  const ImRect box = row.box_of(*name);
  fill({box.GetBL() - ImVec2(0, em(0.07F)), box.Max}, color(Tone::accent));
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return ImGui::IsItemActivated() ? std::optional(std::string(content.bytes(*name))) : std::nullopt;
}

void take_mouse(View& view, const ImRect& target) {
  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  view.mouse_rests = view.mouse_rests && moved.x == 0 && moved.y == 0;
  if (select_with_mouse(view.code, "code", target, true)) {
    view.field = Field::code;
    view.completion = {};
  }
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    // The menu is about the selection if the click is in it, and else about the place.
    const size_t offset = view.code.offset_at(ImGui::GetMousePos());
    const Range selected = view.code.text.selection().range();
    if (!selected.touches(offset)) {
      view.code.text.place_cursor(offset);
    }
    view.field = Field::code;
    view.completion = {};
    view.wants_menu = true;
  }
}

}  // namespace

std::optional<std::string> draw_code_pane(View& view, const ImRect& pane, PaneLook look) {
  const UsingFace face(Face::code);
  TextArea& code = view.code;
  const float gutter = gutter_width(code.text.content());
  lay_out(code, {pane.Min + ImVec2(gutter, 0), pane.Max - scroll_bar_room(view)});
  draw_scroll_bars(view);
  click_in_completion(view);
  take_mouse(view, {pane.Min, code.box.Max});

  std::vector<Row> rows;
  const LineSpan lines = code.visible_lines();
  for (int line = lines.first; line <= lines.last; ++line) {
    rows.emplace_back(code, line);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(pane.Min, code.box.Max, true);
  for (const Row& row : rows) {
    paint_band_and_number(view, row, pane.Min.x, look);
  }
  list.PushClipRect(code.box.Min - ImVec2(em(0.2F), 0), code.box.Max, true);
  if (look.has_keyboard) {
    paint_brackets(code.text, rows);
  }
  std::optional<std::string> header;
  for (const Row& row : rows) {
    paint_row(view, row, look.has_keyboard);
    paint_marks(view, row);
    if (std::optional<std::string> clicked = draw_link(code.text.content(), row)) {
      header = std::move(clicked);
    }
  }
  list.PopClipRect();
  list.PopClipRect();
  paint_completion(view);
  return header;
}

}  // namespace kernelpad::gui::editing
