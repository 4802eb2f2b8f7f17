#include "upkeep.h"

#include <algorithm>

#include <fmt/format.h>
#include <imgui.h>

#include "actions.h"
#include "code/fork.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

std::string names_of(std::vector<std::string> paths) {
  for (std::string& path : paths) {
    path = std::filesystem::path(path).filename();
  }
  return listed(paths);
}

void watch_files(App& app) {
  app.disk_watch.watch_documents(app.workspace.paths_on_disk());
  // The old files say nothing about a result that is on its way.
  if (!app.runner.progress()) {
    std::vector<Dependency> others = app.runner.dependencies();
    std::erase_if(others,
                  [&](const Dependency& file) { return app.workspace.find(file.file) != nullptr; });
    app.disk_watch.watch_others(std::move(others));
  }
}

bool take_disk_news(App& app) {
  const bool other_changed = app.disk_watch.take_other_news();
  if (other_changed) {
    app.workspace.note_outside_change();
  }
  if (!app.disk_watch.take_document_news()) {
    return other_changed;
  }
  const DiskChanges changes = app.workspace.refresh();
  if (!changes.deleted.empty()) {
    show_notice(app, fmt::format("Gone from the disk: {}. Ctrl+S writes the text back",
                                 names_of(changes.deleted)));
  } else if (!changes.reloaded.empty()) {
    show_notice(app, "Reloaded " + names_of(changes.reloaded));
  }
  for (const std::string& path : changes.conflicts) {
    std::erase(app.conflicts, path);
    app.conflicts.push_back(path);
  }
  return true;
}

bool ask_about_conflict(App& app) {
  if (app.dialog || app.conflicts.empty()) {
    return false;
  }
  const std::string path = app.conflicts.back();
  const Document* document = app.workspace.find(path);
  if (document == nullptr || !document->modified()) {
    app.conflicts.pop_back();
    return true;
  }
  const Action keep = [&app, path] { std::erase(app.conflicts, path); };
  const Action load = [&app, path, keep] {
    keep();
    app.workspace.revert(path);
  };
  app.dialog =
      Question{.title = document->name() + " has changed on disk",
               .message = "Another program saved it, and you have unsaved changes to it here.",
               .choices = {{"Keep mine", keep}, {"Load theirs", load}},
               .on_escape = keep};
  return true;
}

}  // namespace

bool do_upkeep(App& app) {
  const bool had_news = take_disk_news(app);
  const bool asked = ask_about_conflict(app);
  app.runner.follow(app.workspace, app.settings.live);
  app.code_views.store.follow(app.workspace, app.runner);  // its panel may be hidden
  const bool forking = resume_fork(app);
  watch_files(app);
  app.memory.keep_text(app.workspace);
  // Not at every step of a drag.
  if (!ImGui::IsAnyMouseDown()) {
    app.memory.keep_settings(app.settings);
  }
  const bool notice_ended = app.notice_end.take_end();
  if (notice_ended) {
    app.notice.clear();
  }
  return had_news || asked || forking || notice_ended;
}

double seconds_to_upkeep(const App& app) {
  return std::min({app.runner.seconds_to_rerun(), app.memory.seconds_to_journal(),
                   app.notice_end.seconds_left()});
}

}  // namespace kernelpad::gui
