// The form's headings, and the buttons and menus beside them.
#include <imgui.h>
#include <imgui_stdlib.h>

#include "form/form.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

constexpr const char* closed_icon = "▸";
constexpr const char* menu_icon = "⋯";

// An arrow at the start of a line that flips `open` when clicked. The cursor ends up behind it.
void toggle_line(bool& open, ImVec2 size) {
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, color(Tone::text, 0.06F));
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 0);
  open = ImGui::Button("##fold", size) ? !open : open;
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start.x);
  text(open ? icon::open : closed_icon, Tone::dim);
  ImGui::SameLine(start.x + em(0.9F));
}

void draw_moves(const Form& form, const Path& path) {
  const Path list(path.begin(), path.end() - 1);
  const int index = path.back().index;
  if (ImGui::MenuItem("Move up", nullptr, false, index > 0)) {
    form.edit([item = list / (index - 1)](Draft& draft) { draft.swap_with_next(item); });
  }
  if (ImGui::MenuItem("Move down", nullptr, false, index + 1 < form.count(list))) {
    form.edit([path](Draft& draft) { draft.swap_with_next(path); });
  }
}

}  // namespace

bool Form::fold(const Path& path, const Fold& fold) {
  const UsingPath id(path);
  if (fold.section && ImGui::GetCursorPosY() > em()) {
    ImGui::Separator();
  }
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), fold.open);
  if (const std::optional<Path>& reveal = app_.form.reveal;
      reveal && patch::is_within(*reveal, path)) {
    open = true;
    if (*reveal == path) {
      ImGui::SetScrollFromPosY(ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y);
    }
  }
  const float width = ImGui::GetContentRegionAvail().x - fold.button_room;
  const float end = ImGui::GetCursorPosX() + width;
  toggle_line(open, {width, 0});
  const Problem* problem = open ? nullptr : problem_at(path);
  {
    const UsingFace face(fold.section ? Face::strong : Face::regular);
    elided_text(fold.title, problem != nullptr ? tone_of(problem->severity) : Tone::text,
                end - ImGui::GetCursorPosX());
  }
  const std::string& summary = problem != nullptr ? problem->message : fold.summary;
  if (!open && !summary.empty() && ImGui::GetItemRectSize().x + em(3) < width) {
    ImGui::SameLine(0, em(0.6F));
    elided_text(summary, problem != nullptr ? tone_of(problem->severity) : Tone::dim,
                end - ImGui::GetCursorPosX());
  }
  for (Problem& hidden : problems_) {
    hidden.drawn = hidden.drawn || (!open && patch::is_within(hidden.path, path));
  }
  return open;
}

bool Form::more(const Path& path, std::string_view keys) {
  const UsingPath id(path / "more");
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), false);
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, em(0.06F));
  toggle_line(open, {ImGui::GetContentRegionAvail().x, 0});
  elided_text(keys, Tone::dim, ImGui::GetContentRegionAvail().x);
  ImGui::PopStyleVar();
  return open;
}

void Form::remove_button(const Path& path, std::string_view help) const {
  const UsingPath id(path);
  align_right(button_width(icon::remove));
  if (quiet_button(icon::remove, Tone::dim, help)) {
    edit([path](Draft& draft) { draft.remove(path); });
  }
}

void Form::item_menu(const Path& path) const {
  const UsingPath id(path);
  align_right(button_width(menu_icon));
  if (quiet_button(menu_icon, Tone::dim)) {
    ImGui::OpenPopup("menu");
  }
  bool renames = false;
  if (ImGui::BeginPopup("menu")) {
    if (path.back().is_index()) {
      draw_moves(*this, path);
    } else {
      renames = ImGui::MenuItem("Rename");
    }
    if (ImGui::MenuItem("Remove")) {
      edit([path](Draft& draft) { draft.remove(path); });
    }
    ImGui::EndPopup();
  }
  if (renames) {
    ImGui::OpenPopup("rename");
  }
  if (ImGui::BeginPopup("rename")) {
    text("Expressions get the new name too.", Tone::dim);
    if (const auto name = ask("Its name, then Enter", path.back().key)) {
      edit([path, name](Draft& draft) { draft.rename(path, *name); });
    }
    ImGui::EndPopup();
  }
}

float Form::button_room() {
  return std::max(button_width(menu_icon), button_width(icon::remove)) +
         ImGui::GetStyle().ItemSpacing.x;
}

float Form::width_before_button() {
  return ImGui::GetContentRegionAvail().x - button_room();
}

bool add_button(const char* label) {
  align_right(button_width(label));
  return quiet_button(label, Tone::accent);
}

float add_button_room(const char* label) {
  return button_width(label) + ImGui::GetStyle().ItemSpacing.x;
}

std::optional<std::string> ask(const char* hint, std::string typed) {
  if (ImGui::IsWindowAppearing()) {
    ImGui::SetKeyboardFocusHere();
  }
  // The field keeps what is typed for as long as it has the keyboard.
  ImGui::SetNextItemWidth(em(15));
  if (!ImGui::InputTextWithHint("##answer", hint, &typed, ImGuiInputTextFlags_EnterReturnsTrue)) {
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
      ImGui::CloseCurrentPopup();
    }
    return std::nullopt;
  }
  ImGui::CloseCurrentPopup();
  return typed.empty() ? std::nullopt : std::optional(typed);
}

}  // namespace kernelpad::gui
