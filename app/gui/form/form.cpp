// How the form reads and edits the experiment, and keeps track of its problems.
#include "form/form.h"

#include <algorithm>

#include <imgui_internal.h>

#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

const std::vector<Node> no_nodes;

void refresh(FormState& state, const Workspace& workspace) {
  const Document* experiment = workspace.experiment();
  if (experiment == nullptr || experiment->id != state.document) {
    state = {.document = experiment != nullptr ? experiment->id : 0, .reveal = state.reveal};
  }
  if (experiment != nullptr && experiment->revision != state.revision) {
    state.reading = read_form(workspace.root(), experiment->bytes);
    state.revision = experiment->revision;
    // A field that has the keyboard would go on showing, and writing, its own older text.
    if (experiment->bytes != state.gesture.after &&
        state.active_frame + 1 >= ImGui::GetFrameCount()) {
      ImGui::ClearActiveID();
    }
  }
}

// Ahead of any command from the same frame, which must see the edit.
void defer_edit(App& app, std::function<void()> edit) {
  app.deferred.emplace(app.deferred.begin(), std::move(edit));
}

}  // namespace

Form::Form(App& app) : app_(app) {
  refresh(app.form, app.workspace);
  for (const FieldProblem& problem : reading().problems) {
    problems_.push_back({problem});
  }
  const Document* experiment = app.workspace.experiment();
  // An older result's lines and columns are those of another text.
  if (experiment == nullptr || !app.runner.result() || app.runner.stale(app.workspace)) {
    return;
  }
  for (const Diagnostic& problem : app.runner.result()->problems) {
    if (problem.where.file != experiment->path || problem.severity == Severity::note) {
      continue;
    }
    Path path = blamed_path(app.workspace.root(), problem.where, problem.message);
    if (std::ranges::count(reading().problems, path, &FieldProblem::path) == 0) {
      problems_.push_back({{std::move(path), problem.message, problem.severity}});
    }
  }
}

const Node* Form::find(const Path& path) const {
  return patch::find(app_.workspace.root(), path);
}

const std::vector<Node>& Form::children(const Path& path) const {
  const Node* node = find(path);
  return node != nullptr ? node->children : no_nodes;
}

const std::vector<Node>& Form::members(const Path& path) const {
  const Node* node = find(path);
  return node != nullptr && node->kind == Node::Kind::table ? node->children : no_nodes;
}

int Form::count(const Path& path) const {
  const Node* node = find(path);
  return node != nullptr && node->kind == Node::Kind::list ? static_cast<int>(node->children.size())
                                                           : 0;
}

std::string Form::shown(const Path& path, FieldKind kind) const {
  const Node* node = find(path);
  return node != nullptr ? field_text(node, app_.workspace.experiment()->bytes, kind) : "";
}

void Form::edit(std::function<void(Draft&)> change) const {
  defer_edit(app_, [&app = app_, change = std::move(change)] {
    Draft draft(app.workspace.experiment_text());
    change(draft);
    app.workspace.edit_experiment(draft.text());
  });
}

void Form::set(const Path& path, std::optional<std::string> value) const {
  defer_edit(app_, [&app = app_, path, value = std::move(value)] {
    FormState::Gesture& gesture = app.form.gesture;
    if (std::string text = app.workspace.experiment_text();
        gesture.path != path || gesture.after != text) {
      gesture = {path, std::move(text)};
    }
    Draft draft(gesture.before);
    if (value) {
      draft.set(path, *value);
    } else {
      draft.remove(path);
    }
    gesture.after = draft.text();
    app.workspace.edit_experiment(draft.text());
  });
}

void Form::reveal(const Path& path) const {
  app_.deferred.emplace_back([&state = app_.form, path] { state.reveal = path; });
}

void Form::complain(const Path& path, const std::string& message) {
  if (problem_at(path) == nullptr) {
    problems_.push_back({{path, message}});
  }
}

void Form::draw_problems(const Path& path) {
  for (Problem& problem : problems_) {
    if (!problem.drawn && patch::is_within(problem.path, path)) {
      wrapped_text(problem.message, tone_of(problem.severity));
      problem.drawn = true;
    }
  }
}

const Form::Problem* Form::problem_at(const Path& path) const {
  const Problem* worst = nullptr;
  for (const Problem& problem : problems_) {
    if (patch::is_within(problem.path, path) &&
        (worst == nullptr || problem.severity > worst->severity)) {
      worst = &problem;
    }
  }
  return worst;
}

UsingPath::UsingPath(const Path& path) {
  std::string id;
  for (const patch::Step& step : path) {
    id += '/' + (step.is_index() ? std::to_string(step.index) : step.key);
  }
  ImGui::PushID(static_cast<int>(std::hash<std::string>()(id)));
}

}  // namespace kernelpad::gui
