#include "editor/editor.h"

#include <algorithm>

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

constexpr const char* field_label = "##text";

size_t offset_of(const Lines& lines, const Location& where) {
  const int line = std::clamp(where.line, 1, lines.count()) - 1;
  const size_t column = where.column > 0 ? where.column - 1 : lines[line].find_first_not_of(" \t");
  return lines.start(line) + std::min(column, lines[line].size());
}

// The most severe of a line's problems, or null.
const Diagnostic* mark_on(const std::vector<Diagnostic>& marks, int line) {
  const Diagnostic* worst = nullptr;
  for (const Diagnostic& mark : marks) {
    if (mark.where.line == line && (worst == nullptr || mark.severity > worst->severity)) {
      worst = &mark;
    }
  }
  return worst;
}

// The field keeps its scrolling in a child window, which is the last one that was begun here.
ImGuiWindow* field_window() {
  const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindow()->DC.ChildWindows;
  return children.empty() ? nullptr : children.back();
}

}  // namespace

void Editor::jump_to(const Location& where) {
  wants_focus_ = true;
  jump_ = where.line > 0 ? std::optional(where) : std::nullopt;
}

std::optional<std::string> Editor::draw(const Document& document,
                                        const std::vector<Diagnostic>& marks, bool stale) {
  const UsingFace face(Face::code);
  const ImGuiID field = ImGui::GetID(field_label);
  if (bytes_ != document.bytes) {
    reload(document, field);
  }
  const float gutter = text_width(std::to_string(std::max(listing_.lines.count(), 10))) + em(1.5F);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(gutter, 0);
  const ImVec2 room =
      ImGui::GetContentRegionAvail() - ImVec2(gutter, ImGui::GetStyle().ScrollbarSize);
  const ImRect area(corner, corner + ImMax(room, ImVec2(em(), em())));

  const int old_cursor = cursor_;
  take_focus(field);
  const bool edited = draw_field(area);
  has_keyboard_ = ImGui::GetActiveID() == field;
  if (edited) {
    bytes_ = edited_bytes(bytes_, shown_);
    listing_ = Listing(shown_, language_of(document.path));
  }
  paint(area, gutter, marks, stale || edited);
  scroll_sideways(area, edited || cursor_ != old_cursor);
  return edited ? std::optional(bytes_) : std::nullopt;
}

void Editor::reload(const Document& document, ImGuiID field) {
  bytes_ = document.bytes;
  shown_ = shown_text(bytes_);
  listing_ = Listing(shown_, language_of(document.path));
  // The field has copies of its own, which it would write back over the new text.
  if (ImGuiInputTextState* state = ImGui::GetInputTextState(field)) {
    state->ReloadUserBufAndKeepSelection();
  }
  if (GImGui->InputTextDeactivatedState.ID == field) {
    GImGui->InputTextDeactivatedState.ID = 0;
  }
}

void Editor::take_focus(ImGuiID field) {
  if (ImGui::GetActiveID() == field) {
    // To the field, Escape means dropping every edit since it got the keyboard.
    ImGui::SetKeyOwner(ImGuiKey_Escape, ImGui::GetID("escape"), ImGuiInputFlags_LockThisFrame);
  } else if (wants_focus_) {
    ImGui::SetWindowFocus();  // or the item that has the focus would take it back
    ImGui::SetKeyboardFocusHere();
    if (ImGui::GetInputTextState(field) == nullptr && !jump_) {
      // Another field has had the one shared cursor since.
      const int line = listing_.lines.line_at(cursor_);
      jump_ = {"", line + 1, cursor_ - static_cast<int>(listing_.lines.start(line)) + 1};
    }
  }
  wants_focus_ = false;
}

// The field edits, selects and scrolls up and down; `paint` draws the letters, in colour. It has no
// bar to scroll sideways with, so it is moved to the left instead, and its edge is cut off.
bool Editor::draw_field(const ImRect& area) {
  constexpr ImGuiInputTextFlags flags = ImGuiInputTextFlags_AllowTabInput |
                                        ImGuiInputTextFlags_CallbackAlways |
                                        ImGuiInputTextFlags_NoHorizontalScroll;
  const ImVec2 hidden(scroll_x_, 0);
  ImGui::SetCursorScreenPos(area.Min - hidden);
  ImGui::PushClipRect(area.Min, area.Max, true);
  ImGui::PushStyleColor(ImGuiCol_Text, 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleColor(ImGuiCol_NavCursor, 0);
  const bool edited = ImGui::InputTextMultiline(field_label, &shown_, area.GetSize() + hidden,
                                                flags, on_input, this);
  ImGui::PopStyleColor(3);
  ImGui::PopClipRect();
  return edited;
}

void Editor::scroll_sideways(const ImRect& area, bool follow_cursor) {
  const float view = std::max(area.GetWidth() - em(2), 1.0F);
  if (follow_cursor) {
    const int line = listing_.lines.line_at(cursor_);
    const float x =
        text_width(listing_.lines[line].substr(0, cursor_ - listing_.lines.start(line)));
    scroll_x_ = std::min(std::max(scroll_x_, x - view), x - std::min(em(4), view));
    widest_line_ = std::max(widest_line_, x);
  }
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                             ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    const ImGuiIO& io = ImGui::GetIO();
    scroll_x_ -= em(3) * (io.MouseWheelRequestAxisSwap ? io.MouseWheel : io.MouseWheelH);
  }
  auto scroll =
      static_cast<ImS64>(std::clamp(scroll_x_, 0.0F, std::max(widest_line_ - view, 0.0F)));
  if (widest_line_ > view) {
    const ImRect bar(area.GetBL(), area.Max + ImVec2(0, ImGui::GetStyle().ScrollbarSize));
    ImGui::ScrollbarEx(bar, ImGui::GetID("sideways"), ImGuiAxis_X, &scroll,
                       static_cast<ImS64>(view), static_cast<ImS64>(widest_line_));
  }
  scroll_x_ = static_cast<float>(scroll);
}

int Editor::on_input(ImGuiInputTextCallbackData* data) {
  Editor& editor = *static_cast<Editor*>(data->UserData);
  if (editor.jump_) {
    const auto offset = static_cast<int>(offset_of(editor.listing_.lines, *editor.jump_));
    data->CursorPos = std::min(offset, data->BufTextLen);
    data->SelectionStart = data->CursorPos;
    data->SelectionEnd = data->CursorPos;
    GImGui->InputTextState.CursorFollow = true;
    editor.jump_.reset();
  }
  editor.cursor_ = data->CursorPos;
  return 0;
}

void Editor::paint(const ImRect& area, float gutter, const std::vector<Diagnostic>& marks,
                   bool stale) {
  const ImGuiWindow* window = field_window();
  if (window == nullptr) {
    return;
  }
  const ImVec2 origin =
      area.Min + ImGui::GetStyle().FramePadding - ImVec2(scroll_x_, window->Scroll.y);
  const ImVec2 limit = window->InnerRect.Max;
  const float height = ImGui::GetFontSize();
  const int first = std::max(static_cast<int>((area.Min.y - origin.y) / height), 0);
  const int end =
      std::min(static_cast<int>((area.Max.y - origin.y) / height) + 1, listing_.lines.count());
  const int cursor_line = has_keyboard_ ? listing_.lines.line_at(cursor_) : -1;
  const float strength = stale ? 0.45F : 1;

  widest_line_ = 0;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::PushClipRect({area.Min.x - gutter, area.Min.y}, limit, true);
  for (int line = first; line < end; ++line) {
    const float top = origin.y + static_cast<float>(line) * height;
    const ImRect row(area.Min.x - gutter, top, area.Max.x, top + height);
    const Diagnostic* mark = mark_on(marks, line + 1);
    if (mark != nullptr) {
      list.AddRectFilled(row.Min, row.Max, color(tone_of(mark->severity), 0.14F * strength));
      list.AddCircleFilled({row.Min.x + em(0.55F), row.GetCenter().y}, em(0.22F),
                           color(tone_of(mark->severity), strength));
    } else if (line == cursor_line) {
      list.AddRectFilled(row.Min, row.Max, color(Tone::text, 0.05F));
    }
    const std::string number = std::to_string(line + 1);
    list.AddText({area.Min.x - text_width(number) - em(0.3F), top},
                 color(line == cursor_line ? Tone::text : Tone::faint), number.c_str());

    ImGui::PushClipRect(area.Min, limit, true);
    const float width = paint_line(listing_, line, {origin.x, top});
    widest_line_ = std::max(widest_line_, width);
    if (mark != nullptr && !stale) {
      const UsingFace face(Face::regular);
      const std::string remark = mark->message.substr(0, mark->message.find('\n'));
      list.AddText({origin.x + width + em(1.5F), top + (height - ImGui::GetFontSize()) / 2},
                   color(tone_of(mark->severity)), remark.c_str());
    }
    ImGui::PopClipRect();
  }
  ImGui::PopClipRect();
}

}  // namespace kernelpad::gui
