#include "panels/dialog_parts.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

constexpr int page_rows = 10;

int list_steps() {
  const auto count = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1 : 0; };
  if (ImGui::GetIO().KeyMods != ImGuiMod_None) {
    return 0;
  }
  return count(ImGuiKey_DownArrow) - count(ImGuiKey_UpArrow) +
         page_rows * (count(ImGuiKey_PageDown) - count(ImGuiKey_PageUp));
}

// Returns where the words end.
float paint(std::string_view words, Tone tone, ImVec2 start, float limit) {
  if (words.empty() || start.x >= limit) {
    return start.x;
  }
  ImGui::PushStyleColor(ImGuiCol_Text, color(tone));
  ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), start,
                            {limit, start.y + ImGui::GetTextLineHeight()}, limit, words.data(),
                            words.data() + words.size(), nullptr);
  ImGui::PopStyleColor();
  return start.x + text_width(words);
}

}  // namespace

FieldEvents draw_dialog_field(const char* id, const char* hint, std::string& value) {
  const ImGuiID field = ImGui::GetID(id);
  ImGuiInputTextState* state = ImGui::GetInputTextState(field);
  if (ImGui::IsWindowAppearing() || (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown())) {
    ImGui::SetKeyboardFocusHere();
  }
  if (state != nullptr && ImGui::GetActiveID() == field && value != state->TextA.Data) {
    state->ReloadUserBufAndMoveToEnd();
  }
  // The callbacks do nothing, but asking for them keeps Tab and the arrows from moving the focus.
  const std::string before = value;
  ImGui::GetIO().ConfigInputTextEnterKeepActive = true;
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushStyleColor(ImGuiCol_NavCursor, 0);
  const bool entered = ImGui::InputTextWithHint(
      id, hint, &value,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
          ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory,
      [](ImGuiInputTextCallbackData*) { return 0; });
  ImGui::PopStyleColor();
  ImGui::GetIO().ConfigInputTextEnterKeepActive = false;
  return {value != before, entered, ImGui::IsKeyPressed(ImGuiKey_Tab), list_steps()};
}

void begin_dialog_list(const char* id, ImVec2 size) {
  begin_panel(id, size, Tone::paper, {em(0.5F), em(0.4F)});
}

bool draw_dialog_row(int id, const Row& row) {
  const float line = ImGui::GetTextLineHeight();
  const ImVec2 padding(em(0.2F), em(row.below.empty() ? 0.1F : 0.2F));
  const float height = 2 * padding.y + (row.below.empty() ? line : 2 * line + padding.y);
  const ImVec2 start = ImGui::GetCursorScreenPos() + padding;
  const float limit = start.x + ImGui::GetContentRegionAvail().x - 2 * padding.x;
  ImGui::PushID(id);
  ImGui::PushItemFlag(ImGuiItemFlags_NoNav, true);
  const bool clicked =
      ImGui::Selectable("##row", row.selected, ImGuiSelectableFlags_NoAutoClosePopups, {0, height});
  ImGui::PopItemFlag();
  ImGui::PopID();
  if (ImGui::IsItemVisible()) {
    const float right = limit - text_width(row.right);
    const float end = paint(row.name, row.dim ? Tone::faint : Tone::text, start, right);
    paint(row.remark, row.dim ? Tone::faint : Tone::dim, {end + em(), start.y}, right - em());
    paint(row.right, Tone::dim, {right, start.y}, limit + 1);
    paint(row.below, Tone::dim, {start.x, start.y + line + padding.y}, limit);
  }
  return clicked;
}

void reveal_item() {
  ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY | ImGuiScrollFlags_NoScrollParent);
}

}  // namespace kernelpad::gui
