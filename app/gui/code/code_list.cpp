#include "code/code_list.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <imgui_internal.h>

#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

constexpr int rows_of_context = 2;

bool same_line(const Location& left, const Location& right) {
  return left.line == right.line && left.file == right.file;
}

bool comes_from(const CodeLine& line, const Location& where) {
  return std::ranges::any_of(line.sources,
                             [&](const Location& source) { return same_line(source, where); });
}

// The source line's number stands beside the first of each run of rows that came from it.
std::string gutter_text(const std::vector<CodeLine>& lines, int row, const std::string& file) {
  const Location source = source_of(lines[row], file);
  const bool continues = row > 0 && same_line(source_of(lines[row - 1], file), source);
  return source.line == 0 || continues ? "" : std::to_string(source.line);
}

// Scrolls to the first row that is wanted, unless one is in view.
template <typename Wanted>
void reveal(const std::vector<CodeLine>& lines, float row_height, Wanted wanted) {
  const float top = ImGui::GetScrollY();
  const float bottom = top + ImGui::GetCurrentWindow()->InnerRect.GetHeight();
  const auto at = [&](float row) { return lines.begin() + std::min<size_t>(row, lines.size()); };
  const auto first_shown = at(std::ceil(top / row_height));
  if (std::any_of(first_shown, std::max(first_shown, at(bottom / row_height)), wanted)) {
    return;
  }
  if (const auto first = std::ranges::find_if(lines, wanted); first != lines.end()) {
    ImGui::SetScrollY(std::max<float>(first - lines.begin() - rows_of_context, 0) * row_height);
  }
}

}  // namespace

std::optional<CodeHover> CodeList::draw(const char* id, ImVec2 size, const CodeText& text,
                                        const CodeMarks& marks) {
  const UsingFace face(Face::code);
  Geometry geometry = {.row_height = ImGui::GetFontSize(),
                       .letter_width = text_width(std::string(100, '0')) / 100};
  geometry.gutter_width = text_width(std::to_string(text.last_source_line)) + em(0.9F);
  const ImVec2 content = {geometry.gutter_width + (text.longest + 1) * geometry.letter_width,
                          text.lines.size() * geometry.row_height};
  ImGui::SetNextWindowContentSize(content);
  ImGui::BeginChild(id, size, ImGuiChildFlags_None, ImGuiWindowFlags_HorizontalScrollbar);
  geometry.origin = ImGui::GetCursorScreenPos();

  follow(text, marks, geometry);
  std::optional<CodeHover> hover = take_mouse(text, geometry);
  take_commands(text);
  const int first = ImGui::GetScrollY() / geometry.row_height;
  const int shown = ImGui::GetWindowHeight() / geometry.row_height + 2;
  for (int row = first; row < std::min<int>(first + shown, text.lines.size()); ++row) {
    paint_row(text, row, marks, geometry);
  }
  ImGui::EndChild();
  return hover;
}

void CodeList::follow(const CodeText& text, const CodeMarks& marks, const Geometry& geometry) {
  const size_t bytes = text.listing.lines.text().size();
  const bool is_new = std::exchange(text_bytes_, bytes) != bytes;
  if (is_new) {
    anchor_ = end_ = -1;
  }
  if (marks.ptx_line != followed_.ptx_line && marks.ptx_line > 0 && !ImGui::IsWindowHovered()) {
    reveal(text.lines, geometry.row_height,
           [&](const CodeLine& line) { return line.ptx_line == marks.ptx_line; });
  } else if (is_new || ImGui::IsWindowAppearing() || !same_line(marks.cursor, followed_.cursor)) {
    reveal(text.lines, geometry.row_height,
           [&](const CodeLine& line) { return comes_from(line, marks.cursor); });
  }
  followed_ = marks;
}

// A drag or a Shift+click selects; a plain click is left to the caller.
std::optional<CodeHover> CodeList::take_mouse(const CodeText& text, const Geometry& geometry) {
  const ImRect view = ImGui::GetCurrentWindow()->InnerRect;
  ImGui::SetCursorScreenPos(view.Min);
  ImGui::PushItemFlag(ImGuiItemFlags_NoNav, true);
  const bool released = ImGui::InvisibleButton("rows", ImMax(view.GetSize(), {1, 1}));
  ImGui::PopItemFlag();
  if (!(ImGui::IsItemHovered() || ImGui::IsItemActive()) || !ImGui::IsMousePosValid() ||
      text.lines.empty()) {
    return std::nullopt;
  }
  const ImVec2 mouse = ImGui::GetMousePos();
  const int under = std::floor((mouse.y - geometry.origin.y) / geometry.row_height);
  const int row = std::clamp<int>(under, 0, text.lines.size() - 1);
  if (ImGui::IsItemActivated()) {
    const bool extends = ImGui::GetIO().KeyShift;
    pressed_ = extends && pressed_ >= 0 ? std::min<int>(pressed_, text.lines.size() - 1) : row;
    anchor_ = extends ? pressed_ : -1;
  }
  if (ImGui::IsItemActive() && (anchor_ >= 0 || ImGui::IsMouseDragging(ImGuiMouseButton_Left))) {
    anchor_ = pressed_;
    end_ = row;
    const float beyond = mouse.y - std::clamp(mouse.y, view.Min.y, view.Max.y);
    ImGui::SetScrollY(ImGui::GetScrollY() + beyond / 2);
    return std::nullopt;
  }
  if (under != row) {
    return std::nullopt;
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !is_selected(row)) {
    anchor_ = end_ = row;
  }
  const float x = mouse.x - geometry.origin.x - geometry.gutter_width;
  return CodeHover{text.lines[row],
                   x < 0 ? std::string::npos : static_cast<size_t>(x / geometry.letter_width),
                   released && anchor_ < 0};
}

void CodeList::take_commands(const CodeText& text) {
  bool copy = ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_C);
  bool select_all = ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_A);
  const UsingFace face(Face::regular);
  if (ImGui::BeginPopupContextItem("menu")) {
    copy |= ImGui::MenuItem("Copy", "Ctrl+C", false, anchor_ >= 0);
    select_all |= ImGui::MenuItem("Select all", "Ctrl+A");
    ImGui::EndPopup();
  }
  if (select_all) {
    anchor_ = 0;
    end_ = static_cast<int>(text.lines.size()) - 1;
  }
  if (copy && anchor_ >= 0) {
    ImGui::SetClipboardText(selected_text(text).c_str());
  }
}

void CodeList::paint_row(const CodeText& text, int row, const CodeMarks& marks,
                         const Geometry& geometry) const {
  const CodeLine& line = text.lines[row];
  const ImRect view = ImGui::GetCurrentWindow()->InnerRect;
  const float y = geometry.origin.y + row * geometry.row_height;
  const ImRect box(view.Min.x, y, view.Max.x, y + geometry.row_height);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const auto shade = [](Tone tone, float opacity) {
    return ImGui::GetColorU32(color(tone, opacity));
  };

  const bool marked = comes_from(line, marks.cursor);
  if (is_selected(row)) {
    list->AddRectFilled(box.Min, box.Max, shade(Tone::accent, 0.35F));
  } else if (marked) {
    list->AddRectFilled(box.Min, box.Max, shade(Tone::accent, 0.14F));
  } else if (comes_from(line, marks.kin)) {
    list->AddRectFilled(box.Min, box.Max, shade(Tone::text, 0.07F));
  }
  if (marked) {
    list->AddRectFilled(box.Min, {box.Min.x + em(0.15F), box.Max.y}, shade(Tone::accent, 1));
  }
  if (marks.ptx_line > 0 && line.ptx_line == marks.ptx_line) {
    list->AddRect(box.Min, box.Max, shade(Tone::accent, 0.8F), em(0.15F));
  }
  const float left = geometry.origin.x + geometry.gutter_width;
  const std::string number = gutter_text(text.lines, row, marks.cursor.file);
  list->AddText({left - em(0.5F) - text_width(number), y},
                shade(marked ? Tone::accent : Tone::faint, 1), number.c_str());
  paint_line(text.listing, row, {left, y});
}

bool CodeList::is_selected(int row) const {
  return anchor_ >= 0 && row >= std::min(anchor_, end_) && row <= std::max(anchor_, end_);
}

std::string CodeList::selected_text(const CodeText& text) const {
  std::string selected;
  for (int row = 0; row < std::ssize(text.lines); ++row) {
    if (is_selected(row)) {
      selected += text.lines[row].text + '\n';
    }
  }
  return selected;
}

}  // namespace kernelpad::gui
