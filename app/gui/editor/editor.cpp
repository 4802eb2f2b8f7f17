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
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + gutter);
  const bool edited = draw_field(field);
  if (edited) {
    bytes_ = edited_bytes(bytes_, shown_);
    listing_ = Listing(shown_, language_of(document.path));
  }
  paint(field, gutter, marks, stale || edited);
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

bool Editor::draw_field(ImGuiID field) {
  const bool active = ImGui::GetActiveID() == field;
  if (active) {
    // To the field, Escape means dropping every edit since it got the keyboard.
    ImGui::SetKeyOwner(ImGuiKey_Escape, ImGui::GetID("escape"), ImGuiInputFlags_LockThisFrame);
  } else if (wants_focus_ && ImGui::GetTopMostPopupModal() == nullptr) {
    ImGui::SetKeyboardFocusHere();
    if (ImGui::GetInputTextState(field) == nullptr && !jump_) {
      // Another field has had the one shared cursor since.
      const int line = listing_.lines.line_at(cursor_);
      jump_ = {"", line + 1, cursor_ - static_cast<int>(listing_.lines.start(line)) + 1};
    }
  }
  wants_focus_ = false;

  // The field edits, selects and scrolls; `paint` draws the letters, in colour.
  ImGui::PushStyleColor(ImGuiCol_Text, 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleColor(ImGuiCol_NavCursor, 0);
  const bool edited = ImGui::InputTextMultiline(
      field_label, &shown_, ImMax(ImGui::GetContentRegionAvail(), ImVec2(1, 1)),
      ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways, on_input, this);
  ImGui::PopStyleColor(3);
  return edited;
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

void Editor::paint(ImGuiID field, float gutter, const std::vector<Diagnostic>& marks,
                   bool stale) const {
  ImGuiWindow* window = field_window();
  if (window == nullptr) {
    return;
  }
  const ImGuiID holder = ImGui::GetActiveID();
  const ImGuiInputTextState* state = ImGui::GetInputTextState(field);
  const bool active = state != nullptr && (holder == field || holder == ImGui::GetWindowScrollbarID(
                                                                            window, ImGuiAxis_Y));
  const ImRect area = window->InnerRect;
  const ImVec2 origin = area.Min + ImGui::GetStyle().FramePadding -
                        ImVec2(active ? state->Scroll.x : 0, window->Scroll.y);
  const float height = ImGui::GetFontSize();
  const int first = std::max(static_cast<int>((area.Min.y - origin.y) / height), 0);
  const int end =
      std::min(static_cast<int>((area.Max.y - origin.y) / height) + 1, listing_.lines.count());
  const int cursor_line = active ? listing_.lines.line_at(cursor_) : -1;
  const float strength = stale ? 0.45F : 1;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::PushClipRect({area.Min.x - gutter, area.Min.y}, area.Max, true);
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

    ImGui::PushClipRect(area.Min, area.Max, true);
    const float width = paint_line(listing_, line, {origin.x, top});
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
