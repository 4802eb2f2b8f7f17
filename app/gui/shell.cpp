#include "shell.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "actions.h"
#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

// The tab that explains a new result best.
ResultTab tab_for(const Runner& runner) {
  const Result& result = *runner.result();
  if (std::ranges::count(result.problems, Severity::error, &Diagnostic::severity) > 0 ||
      (result.compiled_only() && !result.problems.empty())) {
    return ResultTab::problems;
  }
  const bool printed = !runner.output().lines.text().empty();
  return printed && result.report.status != Status::failed ? ResultTab::output : ResultTab::checks;
}

void draw_panel(App& app, const char* id, ImVec2 size, Tone background, void (*draw)(App&)) {
  begin_panel(id, {std::round(size.x), std::round(size.y)}, background, {em(0.4F), em(0.4F)});
  draw(app);
  ImGui::EndChild();
}

void draw_panels(App& app) {
  Layout& layout = app.layout;
  const ImVec2 all = ImGui::GetContentRegionAvail();
  if (all.x < em(4) || all.y < em(4)) {
    return;
  }
  // The form needs its width more than the other panels do.
  const float form_width = std::max(all.x * layout.form, std::min(em(19), all.x / 3));
  begin_panel("form", {std::round(form_width), 0}, Tone::panel, {em(0.75F), em(0.4F)});
  draw_form_panel(app);
  ImGui::EndChild();
  splitter("form edge", true, all.x, layout.form);

  ImGui::BeginGroup();
  const ImVec2 rest = ImGui::GetContentRegionAvail();
  const float height = rest.y * layout.editor_height;
  ImGui::BeginGroup();
  draw_panel(app, "documents", {rest.x * layout.editor_width, height}, Tone::paper,
             draw_documents_panel);
  splitter("editor edge", true, rest.x, layout.editor_width);
  draw_panel(app, "code", {0, height}, Tone::paper, draw_code_panel);
  ImGui::EndGroup();
  splitter("results edge", false, rest.y, layout.editor_height);
  draw_panel(app, "results", {}, Tone::panel, draw_results_panel);
  ImGui::EndGroup();
}

void draw_window(App& app, const Commands& commands) {
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(ImGui::GetMainViewport()->Size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {splitter_width(), splitter_width()});
  ImGui::Begin("Kernelpad", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(3);
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em());
  if (ImGui::BeginMenuBar()) {
    commands.draw_menus(app);
    ImGui::EndMenuBar();
  }
  ImGui::PopStyleVar();
  draw_toolbar(app, commands);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.2F));
  draw_panels(app);
  if (std::optional<Answer> answer = draw_dialog(app.dialog)) {
    app.deferred.push_back(std::move(*answer));
    app.editor_wants_focus = true;
  }
  ImGui::End();
}

std::string as_sentence(std::string message) {
  message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
  return message + '.';
}

}  // namespace

bool run_frame(App& app, const Commands& commands) {
  const bool has_news = app.runner.poll();
  if (has_news) {
    app.wanted_tab = tab_for(app.runner);
    app.next_problem = 0;
  }
  commands.take_shortcuts(app);
  draw_window(app, commands);

  const std::vector<Action> actions = std::exchange(app.deferred, {});
  try {
    for (const Action& action : actions) {
      if (action) {
        action();
      }
    }
  } catch (const std::runtime_error& error) {
    show_message(app, "That did not work", as_sentence(error.what()));
  }
  return has_news || !actions.empty();
}

std::string window_title(const App& app) {
  std::string state;
  if (app.runner.progress()) {
    state = to_string(*app.runner.progress());
  } else if (app.runner.result()) {
    state = app.runner.result()->headline() + (app.runner.stale(app.workspace) ? " (stale)" : "");
  }
  return fmt::format("{}{} — {}{}Kernelpad", app.workspace.main_document().name(),
                     app.workspace.modified() ? " •" : "", state, state.empty() ? "" : " — ");
}

}  // namespace kernelpad::gui
