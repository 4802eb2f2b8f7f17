#include "editor/editor_window.h"

#include <array>
#include <utility>

#include "editor/code_pane.h"
#include "editor/documents.h"
#include "editor/editor_commands.h"
#include "editor/find_bar.h"
#include "editor/headers.h"
#include "widgets/basics.h"

namespace kernelpad::gui::editing {
namespace {

// To a menu or a dialog.
bool keyboard_is_lent(const App& app) {
  return app.dialog || !GImGui->OpenPopupStack.empty() || GImGui->NavLayer == ImGuiNavLayer_Menu;
}

// A menu closes before the editor is drawn, so the key that closed it is still there to be seen.
bool key_closed_menu(const App& app, View& view) {
  const bool was_open = std::exchange(view.menu_was_open, keyboard_is_lent(app) && !app.dialog);
  constexpr std::array keys = {ImGuiKey_Enter, ImGuiKey_KeypadEnter, ImGuiKey_Space,
                               ImGuiKey_Escape};
  return was_open &&
         std::ranges::any_of(keys, [](ImGuiKey key) { return ImGui::IsKeyPressed(key); });
}

// For the current window. Returns whether this frame's keys are the editor's.
bool claim_keyboard(App& app, View& view) {
  const ImGuiContext& context = *GImGui;
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  if (key_closed_menu(app, view) || keyboard_is_lent(app)) {
    return false;
  }
  // A click on the toolbar, a splitter or a tab leaves the keyboard with nothing that wants it.
  const bool unwanted = context.NavWindow == nullptr || context.NavWindow == window->RootWindow ||
                        context.NavWindow == window->ParentWindow;
  const bool asked = std::exchange(view.wants_keyboard, false);
  if (std::exchange(app.editor_wants_focus, false) || asked ||
      (unwanted && context.ActiveId == 0 && !context.NavCursorVisible)) {
    end_other_text_input();
    ImGui::FocusWindow(window);
  } else if (unwanted && !context.NavCursorVisible) {
    return false;
  }
  app.editors.have_keyboard = context.NavWindow == window;
  if (app.editors.have_keyboard) {
    ImGui::SetKeyOwner(ImGuiKey_Escape, window->ID);  // or it would leave the window
    ImGui::SetNavCursorVisible(false);
    GImGui->PlatformImeData.WantTextInput = true;
  }
  return app.editors.have_keyboard;
}

void defer_binding(App& app, const Binding& binding) {
  app.deferred.emplace_back([&app, command = command_of(binding)] {
    if (command.enabled(app)) {
      command.run(app);
    }
  });
}

void draw_context_menu(App& app, View& view) {
  if (std::exchange(view.wants_menu, false)) {
    ImGui::FocusWindow(ImGui::GetCurrentWindow());
    app.editors.have_keyboard = true;
    ImGui::OpenPopup("menu");
  }
  if (!ImGui::BeginPopup("menu")) {
    return;
  }
  for (const Binding& binding : bindings()) {
    const Command command = command_of(binding);
    if (command.run && ImGui::MenuItem(binding.name, ImGui::GetKeyChordName(binding.keys.front()),
                                       false, command.enabled(app))) {
      defer_binding(app, binding);
    }
  }
  ImGui::EndPopup();
}

}  // namespace

void draw_editor(App& app, const Document& document) {
  View& view = view_of(app, document);
  ImGui::BeginChild("editor", {}, ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoNavInputs | ImGuiWindowFlags_NoScrollbar |
                        ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PushID(document.id);
  const bool has_keyboard = claim_keyboard(app, view);
  if (has_keyboard) {
    take_keys(view);
  } else {
    view.completion = {};
  }

  const ImRect all = ImGui::GetCurrentWindow()->Rect();
  const ImRect pane(all.Min, all.Max - ImVec2(0, bar_height(view)));
  const int linked = app.linked_line.file == document.path ? app.linked_line.line - 1 : -1;
  if (std::optional<std::string> name = draw_code_pane(view, pane, {has_keyboard, linked})) {
    app.deferred.emplace_back([&app, &document, name] { open_header(app, document, *name); });
  }
  if (view.bar != Bar::none) {
    ImGui::SetCursorScreenPos(pane.GetBL() + ImVec2(0, em(0.25F)));
    draw_bar(view, has_keyboard);
  }
  draw_context_menu(app, view);
  ImGui::PopID();
  ImGui::EndChild();

  app.cursor = {document.path, view.code.text.cursor_line() + 1};
  if (view.has_edits()) {
    // Ahead of any command from the same frame, which must see them.
    app.deferred.emplace(app.deferred.begin(), [&app, &document] { hand_over(app, document); });
  }
}

void take_window_keys(App& app) {
  if (app.editors.have_keyboard || keyboard_is_lent(app) || ImGui::GetActiveID() != 0) {
    return;
  }
  for (const Binding& binding : bindings()) {
    const auto is_pressed = [](ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord); };
    if (binding.reach == Binding::Reach::window && std::ranges::any_of(binding.keys, is_pressed)) {
      defer_binding(app, binding);
    }
  }
}

}  // namespace kernelpad::gui::editing
