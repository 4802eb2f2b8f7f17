#include "commands.h"
#include "editor/keys.h"
#include "model/text/edits.h"
#include "model/text/indentation.h"

namespace kernelpad::gui::editing {
namespace {

using Reach = Binding::Reach;

template <void (*Action)(Text&)>
void on_text(View& view) {
  Action(view.focused().text);
}

void copy(Text& text) {
  ImGui::SetClipboardText(std::string(text.content().bytes(range_to_copy(text))).c_str());
}

void cut(Text& text) {
  copy(text);
  text.replace(range_to_copy(text), "");
}

void paste_clipboard(View& view) {
  const char* clipboard = ImGui::GetClipboardText();
  std::string_view pasted = clipboard != nullptr ? clipboard : "";
  if (view.field != Field::code) {
    pasted = pasted.substr(0, pasted.find_first_of("\r\n"));
  }
  if (!pasted.empty()) {
    paste(view.focused().text, pasted);
  }
}

void select_everything(View& view) {
  select_all(view.focused().text);
  view.focused().reveal = Reveal::no;
}

Binding key_only(const char* name, ImGuiKeyChord key, void (*run)(View&)) {
  return {.name = name, .keys = {key}, .run = run, .in_menu = false};
}

}  // namespace

std::span<const Binding> bindings() {
  static const std::vector<Binding> table = {
      {"Undo",
       {ctrl(ImGuiKey_Z)},
       [](View& view) { view.focused().text.undo(); },
       Reach::window,
       [](const Text& text) { return text.can_undo(); }},
      {"Redo",
       {ctrl(shift(ImGuiKey_Z)), ctrl(ImGuiKey_Y)},
       [](View& view) { view.focused().text.redo(); },
       Reach::window,
       [](const Text& text) { return text.can_redo(); }},
      {"Cut", {ctrl(ImGuiKey_X), shift(ImGuiKey_Delete)}, on_text<cut>, Reach::fields_too},
      {"Copy", {ctrl(ImGuiKey_C), ctrl(ImGuiKey_Insert)}, on_text<copy>, Reach::fields_too},
      {"Paste", {ctrl(ImGuiKey_V), shift(ImGuiKey_Insert)}, paste_clipboard, Reach::fields_too},
      {"Select all", {ctrl(ImGuiKey_A)}, select_everything, Reach::fields_too},
      {"Indent", {ctrl(ImGuiKey_RightBracket)}, on_text<indent_lines>},
      {"Unindent", {shift(ImGuiKey_Tab), ctrl(ImGuiKey_LeftBracket)}, on_text<unindent_lines>},
      {"Toggle comment",
       {ctrl(ImGuiKey_Slash), ctrl(ImGuiKey_KeypadDivide)},
       on_text<toggle_comment>},
      {"Complete name",
       {ctrl(ImGuiKey_Space)},
       [](View& view) { view.completion = complete(view.code.text, true); }},
      {"Go to matching bracket", {ctrl(ImGuiKey_M)}, on_text<jump_to_partner>},
      key_only("Duplicate lines", ctrl(ImGuiKey_D), on_text<duplicate_lines>),
      key_only("Delete lines", ctrl(shift(ImGuiKey_K)), on_text<delete_lines>),
      key_only("Move lines up", ImGuiMod_Alt | ImGuiKey_UpArrow,
               [](View& view) { move_lines(view.code.text, false); }),
      key_only("Move lines down", ImGuiMod_Alt | ImGuiKey_DownArrow,
               [](View& view) { move_lines(view.code.text, true); }),
  };
  return table;
}

void run_binding(const Binding& binding, View& view) {
  if (binding.reach == Reach::code) {
    view.field = Field::code;
  }
  view.completion = {};
  view.focused().reveal = Reveal::nearest;
  binding.run(view);
}

}  // namespace kernelpad::gui::editing
