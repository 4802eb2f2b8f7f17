#include "widgets/basics.h"

#include <algorithm>

#include <imgui_internal.h>

namespace kernelpad::gui {

void text(std::string_view words, Tone tone) {
  ImGui::PushStyleColor(ImGuiCol_Text, color(tone));
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, Tone tone) {
  ImGui::PushTextWrapPos();
  text(words, tone);
  ImGui::PopTextWrapPos();
}

void elided_text(std::string_view words, Tone tone, float width) {
  const std::string_view line = words.substr(0, words.find('\n'));
  if (line == words && text_width(line) <= width) {
    text(line, tone);
    return;
  }
  const char* end = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(width - text_width("…"), 1.0F), 0,
                                  line.data(), line.data() + line.size(), &end);
  text(std::string(line.substr(0, end - line.data())) + "…", tone);
  tooltip(words);
}

float text_width(std::string_view words) {
  return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void tooltip(std::string_view words) {
  if (!words.empty() && ImGui::BeginItemTooltip()) {
    {
      const UsingFace face(Face::regular);
      ImGui::PushTextWrapPos(em(32));
      text(words);
      ImGui::PopTextWrapPos();
    }
    ImGui::EndTooltip();
  }
}

void empty_state(std::string_view words) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float wrap = std::max(room.x - em(2), em(4));
  const ImVec2 size = ImGui::CalcTextSize(words.data(), words.data() + words.size(), false, wrap);
  ImGui::SetCursorPos(ImGui::GetCursorPos() + ImFloor(ImMax((room - size) / 2, ImVec2())));
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
  text(words, Tone::dim);
  ImGui::PopTextWrapPos();
}

bool primary_button(const char* label) {
  ImGui::PushStyleColor(ImGuiCol_Text, color(Tone::frame));
  ImGui::PushStyleColor(ImGuiCol_Button, color(Tone::accent));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, color(Tone::accent, 0.85F));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, color(Tone::accent, 0.7F));
  const UsingFace face(Face::strong);
  const bool pressed = ImGui::Button(label);
  ImGui::PopStyleColor(4);
  return pressed;
}

bool quiet_button(const char* label, Tone tone, std::string_view help) {
  ImGui::PushStyleColor(ImGuiCol_Text, color(tone));
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  const bool pressed = ImGui::Button(label);
  ImGui::PopStyleColor(2);
  tooltip(help);
  return pressed;
}

float button_width(const char* label) {
  return ImGui::CalcTextSize(label, nullptr, true).x + 2 * ImGui::GetStyle().FramePadding.x;
}

bool begin_dropdown(const char* id, std::string_view choice, float width) {
  ImGui::PushID(id);
  const bool pressed = ImGui::Button("##dropdown", {width, 0});
  ImGui::PopID();
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float arrow = box.Max.x - (ImGui::GetFrameHeight() + text_width(icon::open)) / 2;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddText({arrow, box.Min.y + padding.y}, ImGui::GetColorU32(color(Tone::dim)), icon::open);
  if (!choice.empty()) {
    const float limit = arrow - em(0.2F);
    ImGui::RenderTextEllipsis(list, box.Min + padding, {limit, box.Max.y}, limit, choice.data(),
                              choice.data() + choice.size(), nullptr);
  }
  if (pressed) {
    ImGui::OpenPopup(id);
  }
  ImGui::SetNextWindowSizeConstraints({width, 0}, {em(40), em(24)});
  return ImGui::BeginComboPopup(ImGui::GetID(id), box, ImGuiComboFlags_None);
}

bool list_row(std::string_view words, std::string_view remark, bool selected) {
  ImGui::PushID(words.data(), words.data() + words.size());
  const ImVec2 start = ImGui::GetCursorPos();
  const bool pressed = ImGui::Selectable("##row", selected);
  ImGui::PopID();
  ImGui::SetCursorPos(start);
  text(words);
  if (!remark.empty()) {
    ImGui::SameLine(0, em());
    text(remark, Tone::dim);
  }
  return pressed;
}

void align_right(float width) {
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - width;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
}

void begin_panel(const char* id, ImVec2 size, Tone background, ImVec2 padding) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color(background));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::BeginChild(id, size,
                    ImGuiChildFlags_AlwaysUseWindowPadding | ImGuiChildFlags_NavFlattened);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void splitter(const char* id, bool side_by_side, float total, float& share) {
  const ImVec2 previous = ImGui::GetItemRectSize();
  if (side_by_side) {
    ImGui::SameLine(0, 0);
    ImGui::InvisibleButton(id, {splitter_width(), previous.y});
  } else {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    ImGui::InvisibleButton(id, {previous.x, splitter_width()});
  }
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(side_by_side ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              color(Tone::accent, 0.4F), splitter_width());
  }
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    const ImVec2 offset = ImGui::GetMousePos() - ImGui::GetItemRectMin();
    share += ((side_by_side ? offset.x : offset.y) - splitter_width() / 2) / total;
  }
  share = std::clamp(share, 0.15F, 0.85F);
  if (side_by_side) {
    ImGui::SameLine(0, 0);
  } else {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  }
}

float splitter_width() {
  return em(0.375F);
}

}  // namespace kernelpad::gui
