#include "shell.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "actions.h"
#include "panels/panels.h"
#include "upkeep.h"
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
  const bool printed = !runner.output().empty();
  return printed && result.report.status != Status::failed ? ResultTab::output : ResultTab::checks;
}

void draw_panel(App& app, const char* id, ImVec2 size, Tone background, void (*draw)(App&)) {
  begin_panel(id, {std::round(size.x), std::round(size.y)}, background, {em(0.4F), em(0.4F)});
  draw(app);
  ImGui::EndChild();
}

void draw_form_column(App& app, float total) {
  // The form needs its width more than the other panels do.
  float& share = app.settings.layout.form;
  const float width = std::max(total * share, std::min(em(19), total / 3));
  begin_panel("form", {std::round(width), 0}, Tone::panel, {em(0.75F), em(0.4F)});
  draw_form_panel(app);
  ImGui::EndChild();
  splitter("form edge", true, total, share);
}

void draw_all_panels(App& app) {
  Layout& layout = app.settings.layout;
  // Three columns of code need the form's room, except in a wide window.
  const float total = ImGui::GetContentRegionAvail().x;
  const bool three_columns = app.code_views.shows_both;
  float& editor_width =
      three_columns ? app.code_views.editor_width_beside_both : layout.editor_width;
  if (layout.shows_form && (!three_columns || total > em(110))) {
    draw_form_column(app, total);
  }
  ImGui::BeginGroup();
  const ImVec2 rest = ImGui::GetContentRegionAvail();
  const float height = rest.y * layout.editor_height;
  ImGui::BeginGroup();
  draw_panel(app, "documents", {rest.x * editor_width, height}, Tone::paper, draw_documents_panel);
  splitter("editor edge", true, rest.x, editor_width);
  draw_panel(app, "code", {0, height}, Tone::paper, draw_code_panel);
  ImGui::EndGroup();
  splitter("results edge", false, rest.y, layout.editor_height);
  draw_panel(app, "results", {}, Tone::panel, draw_results_panel);
  ImGui::EndGroup();
}

// Asking for something in a hidden panel brings the panels back.
void reveal_what_is_wanted(App& app) {
  if ((app.solo != Solo::none && app.wanted_tab) ||
      (app.solo == Solo::editor && app.wanted_code_tab) ||
      (app.solo == Solo::code && app.wanted_document != 0)) {
    app.solo = Solo::none;
  }
}

void draw_panels(App& app) {
  if (const ImVec2 room = ImGui::GetContentRegionAvail(); room.x < em(4) || room.y < em(4)) {
    return;
  }
  reveal_what_is_wanted(app);
  switch (app.solo) {
    case Solo::none:
      draw_all_panels(app);
      break;
    case Solo::editor:
      draw_panel(app, "documents", {}, Tone::paper, draw_documents_panel);
      break;
    case Solo::code:
      draw_panel(app, "code", {}, Tone::paper, draw_code_panel);
      break;
  }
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
  draw_menu_bar(app, commands);
  draw_toolbar(app, commands);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.2F));
  draw_panels(app);
  if (std::optional<Answer> answer = draw_dialog(app.dialog)) {
    // The key that gave the answer may still be down, and would repeat into the editor.
    for (const ImGuiKey key : {ImGuiKey_Enter, ImGuiKey_KeypadEnter}) {
      forget_key(key);
    }
    app.deferred.push_back(std::move(*answer));
    app.editor_wants_focus = true;
  }
  ImGui::End();
}

bool take_result(App& app) {
  if (!app.runner.poll()) {
    return false;
  }
  if (!app.runner.unasked() && app.solo == Solo::none) {
    app.wanted_tab = tab_for(app.runner);
  }
  app.next_problem = 0;
  return true;
}

}  // namespace

bool run_frame(App& app, const Commands& commands) {
  const bool has_result = take_result(app);
  commands.take_shortcuts(app);
  draw_window(app, commands);

  const std::vector<Action> actions = std::exchange(app.deferred, {});
  for (const Action& action : actions) {
    if (action) {
      attempt(app, action);
    }
  }
  const bool has_changed = do_upkeep(app);
  return has_result || has_changed || !actions.empty();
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
