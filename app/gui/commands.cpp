#include "commands.h"

#include <algorithm>
#include <array>

#include <imgui_internal.h>

#include "actions.h"
#include "panels/pickers.h"
#include "panels/shortcuts.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

// Lines that are only for Help may name other headings, which come last.
constexpr std::array menus = {"File", "Edit", "Run", "View", "Examples", "Help"};

std::string key_cap(ImGuiKey key) {
  constexpr auto caps = std::to_array<std::pair<ImGuiKey, const char*>>({
      {ImGuiKey_Equal, "="},
      {ImGuiKey_Minus, "-"},
      {ImGuiKey_Slash, "/"},
      {ImGuiKey_KeypadDivide, "Num /"},
      {ImGuiKey_Backslash, "\\"},
      {ImGuiKey_LeftBracket, "["},
      {ImGuiKey_RightBracket, "]"},
      {ImGuiKey_UpArrow, "Up"},
      {ImGuiKey_DownArrow, "Down"},
      {ImGuiKey_LeftArrow, "Left"},
      {ImGuiKey_RightArrow, "Right"},
  });
  const auto cap = std::ranges::find(caps, key, &std::pair<ImGuiKey, const char*>::first);
  return cap != caps.end() ? cap->second : ImGui::GetKeyName(key);
}

ImGuiKey key_of(ImGuiKeyChord chord) {
  return static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
}

void draw_submenu(App& app, const Command& command) {
  if (!ImGui::BeginMenu(command.name.c_str(), command.enabled(app))) {
    return;
  }
  for (const Command& item : command.submenu(app)) {
    ImGui::PushID(item.description.c_str());
    if (list_row(item.name, item.description)) {
      defer(app, item);
    }
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void draw_menu_item(App& app, const Command& command) {
  const std::string keys = command.shortcuts.empty() ? "" : key_name(command.shortcuts.front());
  const bool has_room = command.menu == "Examples" && keys.empty();
  if (ImGui::MenuItem(command.name.c_str(), (has_room ? command.description : keys).c_str(),
                      command.checked && command.checked(app), command.enabled(app))) {
    defer(app, command);
  }
  if (!has_room) {
    tooltip(command.description);
  }
}

void draw_menu(App& app, const std::vector<Command>& table, std::string_view menu) {
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.45F));
  bool is_empty = true;
  bool needs_line = false;
  for (const Command& command : table) {
    needs_line = needs_line || (command.menu == menu && command.starts_group);
    if (command.menu != menu || (!command.run && !command.submenu)) {
      continue;
    }
    if (std::exchange(needs_line, false) && !is_empty) {
      ImGui::Separator();
    }
    is_empty = false;
    if (command.submenu) {
      draw_submenu(app, command);
    } else {
      draw_menu_item(app, command);
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace

void forget_key(ImGuiKey key) {
  ImGui::GetKeyData(key)->Down = false;
}

std::string key_name(ImGuiKeyChord chord) {
  std::string name;
  name += (chord & ImGuiMod_Ctrl) != 0 ? "Ctrl+" : "";
  name += (chord & ImGuiMod_Shift) != 0 ? "Shift+" : "";
  name += (chord & ImGuiMod_Alt) != 0 ? "Alt+" : "";
  return name + key_cap(key_of(chord));
}

std::string key_names(const Command& command) {
  std::vector<std::string> names(command.shortcuts.size());
  std::ranges::transform(command.shortcuts, names.begin(), key_name);
  return listed(names, "or");
}

void defer(App& app, const Command& command) {
  app.deferred.emplace_back([&app, command] {
    if (command.enabled(app)) {
      command.run(app);
    }
  });
}

Commands::Commands(const std::vector<Example>& examples) {
  const std::vector<Command> last = {
      {"File", "Quit", {ctrl(ImGuiKey_Q)}, quit},
      {"Help",
       "Find a command…",
       {ctrl(ImGuiKey_P), ctrl(shift(ImGuiKey_P))},
       [this](App& app) { app.dialog = palette_dialog(app, table_); }},
      {"Help", "Shortcuts", {ImGuiKey_F1}, [this](App& app) {
         app.dialog = shortcuts_dialog(table_);
       }}};
  for (const std::vector<Command>& group :
       {file_commands(), editor_commands(), run_commands(), panel_commands(), result_commands(),
        code_commands(), buffer_commands(), view_commands(), example_commands(examples), last}) {
    add_group(group);
  }
  std::ranges::stable_sort(table_, {}, [](const Command& command) {
    return std::ranges::find(menus, command.menu) - menus.begin();
  });
}

void Commands::add_group(const std::vector<Command>& group) {
  for (const Command& command : group) {
    const bool is_first = &*std::ranges::find(group, command.menu, &Command::menu) == &command;
    table_.push_back(command);
    table_.back().starts_group |= is_first;
  }
}

void Commands::take_shortcuts(App& app) const {
  if (app.dialog) {
    return;
  }
  for (const Command& command : table_) {
    if (!command.run || command.panel_takes_keys) {
      continue;
    }
    for (const ImGuiKeyChord chord : command.shortcuts) {
      if (ImGui::IsKeyChordPressed(chord) && command.enabled(app)) {
        forget_key(key_of(chord));
        defer(app, command);
      }
    }
  }
}

void Commands::draw_menus(App& app) const {
  for (const char* menu : menus) {
    if (ImGui::BeginMenu(menu)) {
      draw_menu(app, table_, menu);
      ImGui::EndMenu();
    }
  }
}

const Command& Commands::named(std::string_view name) const {
  return *std::ranges::find(table_, name, &Command::name);
}

void Commands::draw_button(App& app, std::string_view name, const char* symbol,
                           bool primary) const {
  const Command& command = named(name);
  const std::string label = symbol != nullptr ? symbol + ("  " + command.name) : command.name;
  ImGui::BeginDisabled(!command.enabled(app));
  if (primary ? primary_button(label.c_str()) : ImGui::Button(label.c_str())) {
    defer(app, command);
    app.editor_wants_focus = true;
  }
  ImGui::EndDisabled();
  tooltip(key_names(command));
}

}  // namespace kernelpad::gui
