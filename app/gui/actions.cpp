#include "actions.h"

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

void start_afresh(App& app, Goal goal) {
  app.editors.by_document.clear();
  app.runner.forget();
  app.runner.submit(goal, app.workspace);
  show_location(app, {app.workspace.main_document().path});
}

std::string starting_folder(const App& app) {
  const fs::path document =
      app.workspace.needs_place() ? normal_path("file") : app.workspace.request_file();
  return document.parent_path();
}

void write(App& app, const std::vector<Write>& writes, const Action& then) {
  const Action go_on = [&app, writes, then] {
    app.workspace.save(writes);
    if (then) {
      then();
    }
  };
  std::vector<std::string> replaced;
  for (const Write& file : writes) {
    if (file.replaces_other_text) {
      replaced.push_back(file.path);
    }
  }
  if (replaced.empty()) {
    go_on();
    return;
  }
  app.dialog = Question{"Replace what is on disk?",
                        fmt::format("Saving would replace other text in {}.", listed(replaced)),
                        {{"Cancel"}, {"Replace", go_on}}};
}

}  // namespace

void open_file(App& app, const fs::path& path, Goal goal) {
  app.workspace.open(path);
  start_afresh(app, goal);
}

void open_untitled(App& app) {
  app.workspace.open_untitled();
  start_afresh(app, Goal::compile);
}

void choose_file_to_open(App& app) {
  app.dialog = FileChooser("Open", starting_folder(app), "", [&app](const fs::path& path) {
    leave_documents(app, [&app, path] { open_file(app, path); });
  });
}

void save(App& app, const Action& then) {
  if (app.workspace.needs_place()) {
    save_as(app, then);
  } else {
    write(app, app.workspace.plan_save(), then);
  }
}

void save_as(App& app, const Action& then) {
  // What the engine has said so far is about the old paths.
  const Action compile = [&app] { app.runner.submit(Goal::compile, app.workspace); };
  const auto copy = [&app, then = then ? then : compile](const fs::path& path) {
    write(app, app.workspace.plan_copy(path, app.runner.files()), then);
  };
  app.dialog =
      FileChooser("Save", starting_folder(app), app.workspace.main_document().name(), copy);
}

void leave_documents(App& app, const Action& leave) {
  std::vector<std::string> names;
  for (const Document& document : app.workspace.documents()) {
    if (document.modified()) {
      names.push_back(document.name());
    }
  }
  if (names.empty()) {
    leave();
    return;
  }
  app.dialog = Question{
      "Save your changes?",
      fmt::format("The changes to {} will be lost if you do not save them.", listed(names)),
      {{"Save", [&app, leave] { save(app, leave); }}, {"Don't save", leave}, {"Cancel"}}};
}

void close_document(App& app, const Document& document) {
  const auto close = [&app, &document] { app.workspace.close(document); };
  if (!document.modified()) {
    close();
    return;
  }
  app.dialog = Question{"Close " + document.name() + "?",
                        "Its unsaved text will be lost.",
                        {{"Discard", close}, {"Cancel"}}};
}

void show_location(App& app, const Location& where) {
  const Document& document = app.workspace.include(where.file);
  app.wanted_document = document.id;
  app.editors.by_document[document.id].jump_to(where);
}

void show_next_problem(App& app) {
  const std::vector<Diagnostic>& problems = app.runner.result()->problems;
  const Location& where = problems[app.next_problem++ % problems.size()].where;
  app.wanted_tab = ResultTab::problems;
  if (!where.file.empty()) {
    show_location(app, where);
  }
}

void show_message(App& app, const std::string& title, const std::string& message) {
  app.dialog = Question{title, message, {{"Close"}}};
}

}  // namespace kernelpad::gui
