#include "actions.h"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/format.h>

#include "model/shell/browser.h"
#include "panels/file_dialog.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

std::string as_sentence(std::string message) {
  message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
  return message + '.';
}

// "Cannot write PATH: CAUSE" hides the cause behind a long path.
std::string with_cause_apart(std::string message) {
  if (const size_t colon = message.rfind(": "); colon != std::string::npos) {
    message[colon + 1] = '\n';
  }
  return message;
}

void submit_at_least(App& app, Goal goal) {
  app.runner.submit(app.settings.live ? furthest_goal(app.workspace) : goal, app.workspace);
}

void start_afresh(App& app, Goal goal) {
  app.editors.by_document.clear();
  app.conflicts.clear();
  app.runner.forget();
  submit_at_least(app, goal);
  show_location(app, {app.workspace.main_document().path});
}

void remember_file(App& app) {
  if (!app.workspace.needs_place()) {
    app.memory.add_recent_file(app.workspace.request_file());
  }
}

// Where the user has been working: never among the installed examples.
fs::path starting_folder(const App& app) {
  const fs::path document =
      app.workspace.needs_place() ? normal_path("file") : app.workspace.request_file();
  return document.parent_path();
}

void write_now(App& app, const std::vector<Write>& writes, const Action& then) {
  try {
    app.workspace.save(writes);
  } catch (const std::runtime_error& error) {
    app.dialog = Question{"Could not save",
                          with_cause_apart(as_sentence(error.what())) +
                              "\n\nYour text is still open here, and that file is as it was.",
                          {{"Close"}, {"Save elsewhere…", [&app, then] { save_as(app, then); }}}};
    return;
  }
  remember_file(app);
  if (then) {
    then();
  }
}

void write(App& app, const std::vector<Write>& writes, const Action& then) {
  const Action go_on = [&app, writes, then] { write_now(app, writes, then); };
  std::vector<std::string> replaced;
  for (const Write& file : writes) {
    if (file.replaces_other_text) {
      replaced.push_back(short_path(file.path));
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

void recover(App& app, const std::shared_ptr<Journal::Abandoned>& abandoned) {
  app.workspace.restore(abandoned->snapshot);
  app.memory.adopt(abandoned);
  const DiskChanges changes = app.workspace.refresh();
  start_afresh(app, Goal::compile);
  app.conflicts = changes.conflicts;
}

bool is_header(const fs::path& path) {
  constexpr std::array endings = {".h", ".hpp", ".inc", ".inl"};
  return std::ranges::find(endings, path.extension().string()) != endings.end();
}

}  // namespace

void attempt(App& app, const Action& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    show_message(app, "That did not work", as_sentence(error.what()));
  }
}

void open_file(App& app, const fs::path& path, Goal goal) {
  app.workspace.open(path);
  remember_file(app);
  start_afresh(app, goal);
}

void open_untitled(App& app) {
  app.workspace.open_untitled();
  start_afresh(app, Goal::compile);
}

void switch_to_file(App& app, const fs::path& path, Goal goal) {
  leave_documents(app, [&app, path, goal] { open_file(app, path, goal); });
}

void choose_file_to_open(App& app) {
  app.dialog = file_dialog({.folder = starting_folder(app),
                            .recent = app.memory.recent_files(),
                            .chosen = [&app](const fs::path& path) { switch_to_file(app, path); }});
}

void open_dropped_files(App& app, const std::vector<std::string>& paths) {
  if (std::ranges::all_of(paths, is_header)) {
    for (const std::string& header : paths) {
      show_location(app, {normal_path(header)});
    }
    return;
  }
  const auto first = std::ranges::find_if(paths, can_open);
  app.dialog.reset();
  switch_to_file(app, first != paths.end() ? *first : paths.front());
}

void quit(App& app) {
  leave_documents(app, [&app] { app.quit = true; });
}

bool offer_recovery(App& app) {
  const std::shared_ptr<Journal::Abandoned> abandoned = app.memory.find_abandoned();
  if (abandoned == nullptr) {
    return false;
  }
  std::vector<std::string> paths;
  for (const Snapshot::File& file : abandoned->snapshot.files) {
    if (file.saved != file.bytes) {
      paths.push_back(short_path(file.path));
    }
  }
  const Action take = [&app, abandoned] {
    leave_documents(app, [&app, abandoned] { recover(app, abandoned); });
  };
  const Action discard = [&app, abandoned] {
    abandoned->journal.clear();
    offer_recovery(app);
  };
  app.dialog = Question{"Recover unsaved text?",
                        fmt::format("A window ended with unsaved changes to {}, last edited {}.",
                                    listed(paths), age(abandoned->written)),
                        {{"Recover", take}, {"Discard", discard}, {"Later"}}};
  return true;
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
  const Action submit = [&app] { submit_at_least(app, Goal::compile); };
  const auto copy = [&app, then = then ? then : submit](const fs::path& path) {
    write(app, app.workspace.plan_copy(path, app.runner.files()), then);
  };
  app.dialog = file_dialog({.folder = starting_folder(app),
                            .name_to_save = app.workspace.main_document().name(),
                            .recent = app.memory.recent_files(),
                            .chosen = copy});
}

void leave_documents(App& app, const Action& leave) {
  std::vector<std::string> names;
  for (const Document& document : app.workspace.documents()) {
    if (has_text_to_lose(app, document)) {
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

bool has_text_to_lose(const App& app, const Document& document) {
  const bool untouched_fork =
      &document == app.workspace.ptx_fork() && document.bytes == app.code_views.forked_text;
  return document.modified() && !untouched_fork;
}

void close_document(App& app, const Document& document) {
  // By its id, since a save on the way can move or drop it.
  const auto close = [&app, id = document.id] {
    const auto& documents = app.workspace.documents();
    if (const auto open = std::ranges::find(documents, id, &Document::id);
        open != documents.end()) {
      app.workspace.close(*open);
    }
  };
  if (!has_text_to_lose(app, document)) {
    close();
    return;
  }
  app.dialog =
      Question{"Close " + document.name() + "?",
               "Its unsaved text will be lost if you do not save it.",
               {{"Save", [&app, close] { save(app, close); }}, {"Don't save", close}, {"Cancel"}}};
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

void show_notice(App& app, std::string words) {
  app.notice = std::move(words);
  app.notice_end.start(std::chrono::seconds(6));
}

}  // namespace kernelpad::gui
