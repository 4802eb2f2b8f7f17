#include "panels/dialog.h"

#include <algorithm>

#include <imgui.h>

#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

constexpr float question_width = 32;

std::optional<Answer> draw_question(const Question& question) {
  wrapped_text(question.message);
  ImGui::Spacing();
  ImGui::Dummy({});
  std::vector<std::string> labels(question.choices.size());
  std::ranges::transform(question.choices, labels.begin(), &Question::Choice::label);
  if (const std::optional<size_t> pressed = draw_dialog_buttons(labels)) {
    return question.choices[*pressed].answer;
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Enter, false)) {
    return question.choices.front().answer;
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    return question.on_escape;
  }
  return std::nullopt;
}

std::optional<Answer> draw_sheet(const Sheet& sheet) {
  const ImVec2 corner = ImGui::GetWindowPos();
  const bool clicked_outside =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      !ImGui::IsMouseHoveringRect(corner, corner + ImGui::GetWindowSize(), false);
  std::optional<Answer> answer = sheet.draw();
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) ||
      (clicked_outside && sheet.closes_on_outside_click)) {
    answer = Answer();
  }
  return answer;
}

bool begin_dialog(const std::string& title, float width) {
  // Each title gets a window of its own, so that nothing of the last dialog lingers.
  const std::string id = std::to_string(std::hash<std::string>()(title));
  if (!ImGui::IsPopupOpen(id.c_str())) {
    ImGui::OpenPopup(id.c_str());
  }
  const ImGuiViewport& viewport = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(viewport.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(width), viewport.Size.x - em()), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.25F), em()});
  const bool open = ImGui::BeginPopupModal(
      id.c_str(), nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (open) {
    const UsingFace face(Face::strong);
    wrapped_text(title);
    ImGui::Spacing();
  }
  return open;
}

}  // namespace

const std::string& title_of(const Dialog& dialog) {
  return std::visit([](const auto& shown) -> const std::string& { return shown.title; }, dialog);
}

std::optional<Answer> draw_dialog(std::optional<Dialog>& dialog) {
  if (!dialog) {
    return std::nullopt;
  }
  const Sheet* sheet = std::get_if<Sheet>(&*dialog);
  if (!begin_dialog(title_of(*dialog), sheet != nullptr ? sheet->width : question_width)) {
    return std::nullopt;
  }
  std::optional<Answer> answer =
      sheet != nullptr ? draw_sheet(*sheet) : draw_question(std::get<Question>(*dialog));
  if (answer) {
    ImGui::CloseCurrentPopup();
    dialog.reset();
  }
  ImGui::EndPopup();
  return answer;
}

std::optional<size_t> draw_dialog_buttons(const std::vector<std::string>& labels) {
  float width = em(0.2F) - ImGui::GetStyle().ItemSpacing.x;
  for (const std::string& label : labels) {
    width += button_width(label.c_str()) + ImGui::GetStyle().ItemSpacing.x;
  }
  align_right(width);
  std::optional<size_t> pressed;
  for (size_t index = 0; index < labels.size(); ++index) {
    const char* label = labels[index].c_str();
    if (index == 0 ? primary_button(label) : ImGui::Button(label)) {
      pressed = index;
    }
    ImGui::SameLine();
  }
  return pressed;
}

float dialog_room(float wanted, float taken) {
  return std::clamp(ImGui::GetMainViewport()->Size.y - em(taken), em(3), em(wanted));
}

}  // namespace kernelpad::gui
