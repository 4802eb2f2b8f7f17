#include "editor/documents.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace kernelpad::gui::editing {
namespace {

const Document* document_with(const App& app, int id) {
  const auto found = std::ranges::find(app.workspace.documents(), id, &Document::id);
  return found != app.workspace.documents().end() ? &*found : nullptr;
}

std::vector<Diagnostic> problems_in(const Result& result, const std::string& path) {
  std::vector<Diagnostic> problems;
  for (const Diagnostic& problem : result.problems) {
    if (problem.where.file == path && problem.where.line > 0) {
      problems.push_back(problem);
    }
  }
  for (const Finding& finding : result.report.findings) {
    if (finding.where.file == path && finding.other_line > 0 &&
        finding.other_line != finding.where.line) {
      problems.push_back({Severity::note,
                          {path, finding.other_line},
                          fmt::format("involved in the problem on line {}\n{}", finding.where.line,
                                      finding.message)});
    }
  }
  return problems;
}

bool is_same(const Diagnostic& one, const Diagnostic& other) {
  return one.where == other.where && one.message == other.message;
}

// Of the text that the last result is about, or 0 if it did not read this file.
uint64_t hash_as_read(const Runner& runner, const std::string& path) {
  const auto found = std::ranges::find(runner.dependencies(), path, &Dependency::file);
  return found != runner.dependencies().end() ? found->hash : 0;
}

// Marks are placed once for each result, and from then on the text carries them along.
void follow_problems(const App& app, const Document& document, View& view) {
  std::vector<Diagnostic> problems;
  view.marks_stale = false;
  if (&document == app.workspace.experiment() && app.workspace.syntax_error()) {
    problems = {*app.workspace.syntax_error()};
  } else if (app.runner.result()) {
    problems = problems_in(*app.runner.result(), document.path);
    view.marks_stale = app.runner.stale(app.workspace);
  }
  const uint64_t hash = hash_as_read(app.runner, document.path);
  if (!std::ranges::equal(problems, view.problems, is_same) || hash != view.marked_hash ||
      (!view.marks_stale && view.marked_revision != document.revision)) {
    view.mark(std::move(problems), view.marks_stale ? hash : 0);
    view.marked_hash = hash;
    view.marked_revision = document.revision;
  }
}

}  // namespace

const Document* shown_document(const App& app) {
  const Document* document = document_with(app, app.editors.shown);
  return document != nullptr && document->is_text() ? document : nullptr;
}

const Document* document_to_undo(const App& app) {
  if (app.editors.have_keyboard) {
    return shown_document(app);
  }
  const Document& latest =
      *std::ranges::max_element(app.workspace.documents(), {}, &Document::revision);
  return latest.is_text() ? &latest : nullptr;
}

bool can_close(const App& app, const Document& document) {
  return &document != app.workspace.source() && &document != app.workspace.experiment();
}

View& view_of(App& app, const Document& document) {
  return app.editors.by_document[document.id].view_of(document);
}

void hand_over(App& app, const Document& document) {
  if (View& view = view_of(app, document); view.has_edits()) {
    app.workspace.edit(document, view.take_edited_bytes());
  }
}

void follow_documents(App& app) {
  Editors& editors = app.editors;
  std::erase_if(editors.by_document,
                [&](const auto& entry) { return document_with(app, entry.first) == nullptr; });
  if (app.wanted_document != 0) {
    editors.shown = std::exchange(app.wanted_document, 0);
  }
  if (document_with(app, editors.shown) == nullptr) {
    editors.shown = app.workspace.main_document().id;
    editors.by_document[editors.shown].focus();
  }
  for (const Document& document : app.workspace.documents()) {
    if (document.is_text()) {
      follow_problems(app, document, view_of(app, document));
    }
  }
}

}  // namespace kernelpad::gui::editing
