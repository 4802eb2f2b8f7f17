#include "panels/dialog.h"

#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "model/workspace.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

void draw_title(std::string_view title) {
  const UsingFace face(Face::strong);
  text(title);
  ImGui::Spacing();
}

// The index of the button that was pressed. The first is the usual choice.
std::optional<size_t> draw_buttons(const std::vector<std::string>& labels) {
  float width = em(0.2F) - ImGui::GetStyle().ItemSpacing.x;
  for (const std::string& label : labels) {
    width += button_width(label.c_str()) + ImGui::GetStyle().ItemSpacing.x;
  }
  ImGui::Spacing();
  ImGui::Dummy({});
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

}  // namespace

std::optional<Answer> Question::draw() const {
  draw_title(title);
  if (!message.empty()) {
    wrapped_text(message);
  }
  for (const auto& [name, value] : rows) {
    text(name);
    ImGui::SameLine(em(16));
    text(value, Tone::dim);
  }
  std::vector<std::string> labels(choices.size());
  std::ranges::transform(choices, labels.begin(), &Choice::label);
  if (const std::optional<size_t> pressed = draw_buttons(labels)) {
    return choices[*pressed].answer;
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Enter, false)) {
    return choices.front().answer;
  }
  return std::nullopt;
}

FileChooser::FileChooser(std::string verb, const fs::path& folder, std::string name, Chosen chosen)
    : verb_(std::move(verb)), name_(std::move(name)), chosen_(std::move(chosen)) {
  enter(folder);
}

std::optional<Answer> FileChooser::draw() {
  draw_title(verb_ + " a kernel or an experiment");
  elided_text(folder_.string(), Tone::dim, ImGui::GetContentRegionAvail().x);
  bool accepted = draw_entries();

  if (std::exchange(wants_focus_, false)) {
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-1);
  accepted |= ImGui::InputTextWithHint("##name", "A file's name, or a path", &name_,
                                       ImGuiInputTextFlags_EnterReturnsTrue);
  const std::optional<size_t> pressed = draw_buttons({verb_, "Cancel"});
  if (pressed == 1) {
    return Answer();
  }
  if (!accepted && !pressed) {
    return std::nullopt;
  }
  const char* home = std::getenv("HOME");
  const fs::path path = name_.starts_with("~/") && home != nullptr
                            ? fs::path(home + name_.substr(1))
                            : folder_ / name_;
  if (std::error_code error; name_.empty() || fs::is_directory(path, error)) {
    name_.clear();
    enter(path);
    return std::nullopt;
  }
  return [chosen = chosen_, path] { chosen(path); };
}

void FileChooser::enter(const fs::path& folder) {
  folder_ = fs::path(normal_path(folder / "file")).parent_path();
  wants_focus_ = true;
  entries_.clear();
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    std::error_code unreadable;
    const bool is_file = !entry.is_directory(unreadable);
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && (!is_file || can_open(name))) {
      entries_.push_back({is_file, name});
    }
  }
  problem_ = error ? error.message() : "";
  std::ranges::sort(entries_);
  if (folder_.has_relative_path()) {
    entries_.insert(entries_.begin(), {false, ".."});
  }
}

// A click enters a folder or names a file. Returns whether it was a second click on that file.
bool FileChooser::draw_entries() {
  const float height = std::min(em(18), ImGui::GetMainViewport()->Size.y / 2);
  begin_panel("entries", {0, height}, Tone::paper, ImGui::GetStyle().WindowPadding);
  std::optional<Entry> clicked;
  for (const Entry& entry : entries_) {
    if (list_row(entry.name + (entry.is_file ? "" : "/"), {}, entry.name == name_)) {
      clicked = entry;
    }
  }
  text(problem_, Tone::bad);
  ImGui::EndChild();
  if (clicked && !clicked->is_file) {
    enter(folder_ / clicked->name);
    return false;
  }
  return clicked && std::exchange(name_, clicked->name) == clicked->name;
}

std::optional<Answer> draw_dialog(std::optional<Dialog>& dialog) {
  if (!dialog) {
    return std::nullopt;
  }
  const char* id = std::holds_alternative<Question>(*dialog) ? "question" : "chooser";
  if (!ImGui::IsPopupOpen(id)) {
    ImGui::OpenPopup(id);
  }
  const ImGuiViewport& viewport = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(viewport.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(32), viewport.Size.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.25F), em()});
  const bool open = ImGui::BeginPopupModal(
      id, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!open) {
    return std::nullopt;
  }
  std::optional<Answer> answer = std::visit([](auto& shown) { return shown.draw(); }, *dialog);
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    answer = Answer();
  }
  if (answer) {
    ImGui::CloseCurrentPopup();
    dialog.reset();
  }
  ImGui::EndPopup();
  return answer;
}

}  // namespace kernelpad::gui
