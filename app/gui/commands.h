#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <imgui.h>

#include "app.h"

namespace kernelpad::gui {

// One entry gives a menu item, its shortcuts, its line in the palette and its line in Help. With no
// `run`, it is only a line in Help, for keys that a panel handles by itself.
struct Command {
  std::string menu;
  std::string name;
  std::vector<ImGuiKeyChord> shortcuts;
  std::function<void(App&)> run;
  std::function<bool(const App&)> enabled = [](const App&) { return true; };
  std::string description;
  std::function<bool(const App&)> checked;  // for a command that toggles
  bool panel_takes_keys = false;            // the shortcuts are shown, but left for a panel to see
  std::function<std::vector<Command>(const App&)> submenu;  // in place of `run`
  bool starts_group = false;                                // has a line above it in its menu
};

constexpr ImGuiKeyChord ctrl(ImGuiKeyChord key) {
  return ImGuiMod_Ctrl | key;
}

constexpr ImGuiKeyChord shift(ImGuiKeyChord key) {
  return ImGuiMod_Shift | key;
}

// "Ctrl+Shift+S"; and all of a command's, as "F5 or Ctrl+Enter".
std::string key_name(ImGuiKeyChord chord);
std::string key_names(const Command& command);

// Runs it when the frame has been drawn, if it is enabled then.
void defer(App& app, const Command& command);

// Each part of the window brings its own commands, for any menu.
std::vector<Command> file_commands();
std::vector<Command> run_commands();
std::vector<Command> panel_commands();
std::vector<Command> view_commands();
std::vector<Command> example_commands(const std::vector<Example>& examples);
std::vector<Command> editor_commands();
std::vector<Command> code_commands();
std::vector<Command> buffer_commands();
std::vector<Command> result_commands();

// Makes a key count as up until it is pressed again, so that nothing else acts on it.
void forget_key(ImGuiKey key);

// In the order of the menus.
class Commands {
 public:
  explicit Commands(const std::vector<Example>& examples);
  Commands(const Commands&) = delete;
  Commands& operator=(const Commands&) = delete;

  // Call it before anything is drawn, so that no text field also sees the keys.
  void take_shortcuts(App& app) const;
  void draw_menus(App& app) const;

  const Command& named(std::string_view name) const;
  // A toolbar button for the command of this name.
  void draw_button(App& app, std::string_view name, const char* symbol, bool primary) const;

 private:
  void add_group(const std::vector<Command>& group);

  std::vector<Command> table_;
};

}  // namespace kernelpad::gui
