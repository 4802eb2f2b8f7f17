#include <filesystem>

#include "actions.h"
#include "commands.h"
#include "model/shell/browser.h"
#include "panels/pickers.h"

namespace kernelpad::gui {
namespace {

std::vector<Command> recent_file_commands(const App& app) {
  std::vector<Command> commands;
  for (const std::filesystem::path path : app.memory.recent_files()) {
    commands.push_back({.menu = "Recent",
                        .name = path.filename(),
                        .run = [path](App& target) { switch_to_file(target, path); },
                        .description = short_path(path.parent_path())});
  }
  return commands;
}

void recover_text(App& app) {
  if (!offer_recovery(app)) {
    show_message(app, "Nothing to recover", "No window has left any unsaved text behind.");
  }
}

void toggle_live(App& app) {
  app.settings.live = !app.settings.live;
  const std::optional<Result>& result = app.runner.result();
  if (app.settings.live &&
      (!result || result->goal != Goal::run || app.runner.stale(app.workspace))) {
    app.runner.submit(furthest_goal(app.workspace), app.workspace);
  }
}

Command solo_command(std::string name, ImGuiKey key, Solo solo) {
  const auto toggle = [solo](App& app) {
    app.solo = app.solo == solo ? Solo::none : solo;
    app.wanted_document = 0;
    app.wanted_tab.reset();
    app.wanted_code_tab.reset();
    app.editor_wants_focus = true;
  };
  return {.menu = "View",
          .name = std::move(name),
          .shortcuts = {ctrl(shift(key))},
          .run = toggle,
          .description = "Give it the whole window, or bring the other panels back",
          .checked = [solo](const App& app) { return app.solo == solo; }};
}

void toggle_form(App& app) {
  app.settings.layout.shows_form = app.solo != Solo::none || !app.settings.layout.shows_form;
  app.solo = Solo::none;
}

void toggle_theme(App& app) {
  app.settings.theme = app.settings.theme == Theme::dark ? Theme::light : Theme::dark;
}

void reset_layout(App& app) {
  app.settings.layout = {};
  app.settings.zoom = 1;
  app.solo = Solo::none;
}

}  // namespace

std::vector<Command> file_commands() {
  return {
      {"File",
       "New",
       {ctrl(ImGuiKey_N)},
       [](App& app) { leave_documents(app, [&app] { open_untitled(app); }); }},
      {"File", "Open…", {ctrl(ImGuiKey_O)}, choose_file_to_open},
      {.menu = "File",
       .name = "Open recent",
       .enabled = [](const App& app) { return !app.memory.recent_files().empty(); },
       .submenu = recent_file_commands},
      {"File", "Recover unsaved text…", {}, recover_text},
      // Always enabled, since an edit in the same frame has yet to reach the workspace.
      {.menu = "File",
       .name = "Save",
       .shortcuts = {ctrl(ImGuiKey_S)},
       .run = [](App& app) { save(app); },
       .starts_group = true},
      {"File", "Save as…", {ctrl(shift(ImGuiKey_S))}, [](App& app) { save_as(app); }},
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
      {.menu = "Run",
       .name = "Live mode",
       .shortcuts = {ctrl(ImGuiKey_L)},
       .run = toggle_live,
       .description = "Compile and run as you type",
       .checked = [](const App& app) { return app.settings.live; }},
      {.menu = "Run",
       .name = "Next problem",
       .shortcuts = {ImGuiKey_F8},
       .run = show_next_problem,
       .enabled =
           [](const App& app) {
             return app.runner.result() && !app.runner.result()->problems.empty();
           },
       .starts_group = true},
  };
}

std::vector<Command> panel_commands() {
  const auto show = [](ResultTab tab) { return [tab](App& app) { app.wanted_tab = tab; }; };
  return {
      {"View",
       "Source",
       {ctrl(ImGuiKey_1)},
       [](App& app) { show_location(app, {app.workspace.main_document().path}); }},
      {"View",
       "Experiment",
       {ctrl(ImGuiKey_2)},
       [](App& app) { show_location(app, {app.workspace.experiment()->path}); },
       [](const App& app) { return app.workspace.experiment() != nullptr; }},
      {"View", "Problems", {ctrl(ImGuiKey_3)}, show(ResultTab::problems)},
      {"View", "Checks", {ctrl(ImGuiKey_4)}, show(ResultTab::checks)},
      {"View", "printf output", {ctrl(ImGuiKey_5)}, show(ResultTab::output)},
  };
}

std::vector<Command> view_commands() {
  return {
      solo_command("Editor only", ImGuiKey_E, Solo::editor),
      solo_command("Code panel only", ImGuiKey_C, Solo::code),
      {.menu = "View",
       .name = "Launch form",
       .shortcuts = {ctrl(shift(ImGuiKey_L))},
       .run = toggle_form,
       .description = "Hide it to make room for the source and its code side by side",
       .checked = [](const App& app) { return app.settings.layout.shows_form; }},
      {.menu = "View",
       .name = "Light theme",
       .run = toggle_theme,
       .description = "Switch between dark and light colours",
       .checked = [](const App& app) { return app.settings.theme == Theme::light; },
       .starts_group = true},
      {"View", "Zoom in", {ctrl(ImGuiKey_Equal)}, [](App& app) { app.settings.change_zoom(1); }},
      {"View", "Zoom out", {ctrl(ImGuiKey_Minus)}, [](App& app) { app.settings.change_zoom(-1); }},
      {"View", "Reset layout and zoom", {ctrl(ImGuiKey_0)}, reset_layout},
  };
}

std::vector<Command> example_commands(const std::vector<Example>& examples) {
  std::vector<Command> commands = {
      {"Examples", "Gallery…", {ctrl(shift(ImGuiKey_O))}, [](App& app) {
         app.dialog = gallery_dialog(app);
       }}};
  for (const Example& example : examples) {
    commands.push_back(
        {.menu = "Examples",
         .name = example.name,
         .run = [path = example.path](App& app) { switch_to_file(app, path, Goal::run); },
         .description = example.description,
         .starts_group = commands.size() == 1});
  }
  return commands;
}

}  // namespace kernelpad::gui
