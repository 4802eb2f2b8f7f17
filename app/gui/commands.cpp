#include "commands.h"

#include <algorithm>

#include <imgui_internal.h>

#include "actions.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

std::string key_name(ImGuiKeyChord chord) {
  return ImGui::GetKeyChordName(chord);
}

std::string key_names(const Command& command) {
  std::vector<std::string> names(command.shortcuts.size());
  std::ranges::transform(command.shortcuts, names.begin(), key_name);
  return listed(names, "or");
}

void show_source(App& app) {
  show_location(app, {app.workspace.main_document().path});
}

void show_experiment(App& app) {
  show_location(app, {app.workspace.experiment()->path});
}

std::vector<Command> file_commands() {
  return {
      {"File",
       "New",
       {ctrl(ImGuiKey_N)},
       [](App& app) { leave_documents(app, [&app] { open_untitled(app); }); }},
      {"File", "Open…", {ctrl(ImGuiKey_O)}, choose_file_to_open},
      {"File",
       "Save",
       {ctrl(ImGuiKey_S)},
       [](App& app) { save(app); },
       [](const App& app) { return app.workspace.modified() || app.workspace.needs_place(); }},
      {"File", "Save as…", {ctrl(shift(ImGuiKey_S))}, [](App& app) { save_as(app); }},
      {"File",
       "Quit",
       {ctrl(ImGuiKey_Q)},
       [](App& app) { leave_documents(app, [&app] { app.quit = true; }); }},
  };
}

std::vector<Command> edit_commands() {
  return {
      {"Edit",
       "Next problem",
       {ImGuiKey_F8},
       show_next_problem,
       [](const App& app) {
         return app.runner.result() && !app.runner.result()->problems.empty();
       }},
  };
}

std::vector<Command> run_commands() {
  return {
      {"Run",
       "Run",
       {ImGuiKey_F5, ctrl(ImGuiKey_Enter)},
       [](App& app) { app.runner.submit(Goal::run, app.workspace); }},
      {"Run",
       "Compile",
       {ImGuiKey_F7, ctrl(ImGuiKey_B)},
       [](App& app) { app.runner.submit(Goal::compile, app.workspace); }},
      {"Run",
       "Stop",
       {shift(ImGuiKey_F5)},
       [](App& app) { app.runner.stop(); },
       [](const App& app) { return app.runner.progress().has_value(); }},
  };
}

std::vector<Command> view_commands() {
  const auto show = [](ResultTab tab) { return [tab](App& app) { app.wanted_tab = tab; }; };
  return {
      {"View", "Source", {ctrl(ImGuiKey_1)}, show_source},
      {"View",
       "Experiment",
       {ctrl(ImGuiKey_2)},
       show_experiment,
       [](const App& app) { return app.workspace.experiment() != nullptr; }},
      {"View", "Problems", {ctrl(ImGuiKey_3)}, show(ResultTab::problems)},
      {"View", "Checks", {ctrl(ImGuiKey_4)}, show(ResultTab::checks)},
      {"View", "printf output", {ctrl(ImGuiKey_5)}, show(ResultTab::output)},
      {"View", "Zoom in", {ctrl(ImGuiKey_Equal)}, [](App& app) { app.layout.change_zoom(1); }},
      {"View", "Zoom out", {ctrl(ImGuiKey_Minus)}, [](App& app) { app.layout.change_zoom(-1); }},
      {"View", "Reset layout and zoom", {ctrl(ImGuiKey_0)}, [](App& app) { app.layout = {}; }},
  };
}

Command example_command(const Example& example) {
  const auto open = [path = example.path](App& app) {
    leave_documents(app, [&app, path] { open_file(app, path); });
  };
  return {
      .menu = "Examples", .name = example.name, .run = open, .description = example.description};
}

void show_shortcuts(App& app, const std::vector<Command>& table) {
  Question help{"Shortcuts", "", {{"Close"}}};
  for (const Command& command : table) {
    if (!command.shortcuts.empty()) {
      help.rows.emplace_back(command.name, key_names(command));
    }
  }
  app.dialog = help;
}

void defer(App& app, const Command& command) {
  app.deferred.emplace_back([&app, &command] {
    if (command.enabled(app)) {
      command.run(app);
    }
  });
}

}  // namespace

Commands::Commands(const std::vector<Example>& examples) {
  for (const auto& menu :
       {file_commands(), editor_commands(), edit_commands(), run_commands(), view_commands(),
        code_commands(), buffer_commands(), result_commands()}) {
    table_.insert(table_.end(), menu.begin(), menu.end());
  }
  std::ranges::stable_sort(table_, {}, [](const Command& command) {
    return std::string_view("File Edit Run View").find(command.menu);
  });
  std::ranges::transform(examples, std::back_inserter(table_), example_command);
  table_.push_back(
      {"Help", "Shortcuts", {ImGuiKey_F1}, [this](App& app) { show_shortcuts(app, table_); }});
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
        ImGui::GetKeyData(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_))->Down = false;
        defer(app, command);
      }
    }
  }
}

void Commands::draw_menus(App& app) const {
  for (auto first = table_.begin(); first != table_.end();) {
    const auto end = std::find_if(
        first, table_.end(), [&](const Command& command) { return command.menu != first->menu; });
    if (ImGui::BeginMenu(first->menu.c_str())) {
      ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.55F));
      for (auto command = first; command != end; ++command) {
        if (!command->run) {
          continue;
        }
        const std::string remark = command->shortcuts.empty()
                                       ? command->description
                                       : key_name(command->shortcuts.front());
        if (ImGui::MenuItem(command->name.c_str(), remark.c_str(),
                            command->checked && command->checked(app), command->enabled(app))) {
          defer(app, *command);
        }
      }
      ImGui::PopStyleVar();
      ImGui::EndMenu();
    }
    first = end;
  }
}

void Commands::draw_button(App& app, std::string_view name, const char* symbol,
                           bool primary) const {
  const Command& command = *std::ranges::find(table_, name, &Command::name);
  const std::string label = symbol != nullptr ? symbol + ("  " + command.name) : command.name;
  ImGui::BeginDisabled(!command.enabled(app));
  if (primary ? primary_button(label.c_str()) : ImGui::Button(label.c_str())) {
    defer(app, command);
  }
  ImGui::EndDisabled();
  tooltip(key_names(command));
}

}  // namespace kernelpad::gui
