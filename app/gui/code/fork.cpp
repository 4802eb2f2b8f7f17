#include "code/fork.h"

#include <algorithm>

#include <fmt/format.h>

#include "actions.h"
#include "compile/assembly/ptx_lines.h"

namespace kernelpad::gui {
namespace {

// The line below the first comment that quotes `source`; or else the first line.
int line_made_from(const std::string& ptx, const Location& source) {
  const std::string name = std::filesystem::path(source.file).filename();
  const size_t at = ptx.find(fmt::format("// {}:{}: ", name, source.line));
  return at == ptx.npos ? 1 : std::ranges::count(std::string_view(ptx).substr(0, at), '\n') + 2;
}

bool has_current_ptx(App& app) {
  // The text may have changed in this very frame.
  app.code_views.store.follow(app.workspace, app.runner);
  return app.code_views.store.runner_is_current();
}

void open_fork(App& app) {
  const Image image = {app.workspace.main_document().path, app.runner.ptx().lines.text()};
  if (!has_current_ptx(app)) {
    throw Error("the source has to compile before its PTX can be edited");
  }
  if (image.ptx.empty()) {
    throw Error("this image holds no PTX");
  }
  const std::string text = compile::editable_ptx(image, app.runner.files(), app.workspace.texts());
  const Document& fork = app.workspace.fork_ptx(text);
  app.code_views.forked_text = text;
  show_location(app, {fork.path, line_made_from(text, app.cursor)});
  app.runner.submit(Goal::run, app.workspace);
}

void fork_when_compiled(App& app) {
  if (has_current_ptx(app)) {
    open_fork(app);
    return;
  }
  app.runner.submit(Goal::compile, app.workspace);
  app.code_views.fork_waits_at = app.workspace.revision();
}

}  // namespace

bool can_edit_as_ptx(const App& app) {
  const Document* source = app.workspace.source();
  return source != nullptr && !source->path.ends_with(".ptx") && !source->path.ends_with(".cubin");
}

void edit_as_ptx(App& app) {
  const Document* fork = app.workspace.ptx_fork();
  if (fork == nullptr || !has_text_to_lose(app, *fork)) {
    fork_when_compiled(app);
    return;
  }
  app.dialog =
      Question{"Start again from the source?",
               fmt::format("Your edits to {} will be lost.", app.workspace.ptx_fork()->name()),
               {{"Cancel"}, {"Discard", [&app] { fork_when_compiled(app); }}}};
}

bool resume_fork(App& app) {
  if (!app.code_views.fork_waits_at || app.runner.progress()) {
    return false;
  }
  // Any edit since then, above all one to an older fork, calls it off.
  app.deferred.emplace_back([&app, revision = *std::exchange(app.code_views.fork_waits_at, {})] {
    if (revision == app.workspace.revision()) {
      open_fork(app);
    }
  });
  return true;
}

}  // namespace kernelpad::gui
