#include <fmt/format.h>

#include "panels/panels.h"
#include "results/tabs.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

void draw_tab(App& app, ResultTab tab, const char* name, size_t count,
              void (*draw)(App&, const Result&)) {
  const std::string label =
      fmt::format("{0}{1}###{0}", name, count > 0 ? fmt::format(" ({})", grouped(count)) : "");
  if (!ImGui::BeginTabItem(label.c_str(), nullptr,
                           app.wanted_tab == tab ? ImGuiTabItemFlags_SetSelected : 0)) {
    return;
  }
  const bool old = app.runner.progress() || app.runner.stale(app.workspace);
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, old ? 0.6F : 1);
  begin_panel("content", {}, Tone::panel, {em(0.5F), em(0.3F)});
  if (app.runner.result()) {
    draw(app, *app.runner.result());
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::EndTabItem();
}

}  // namespace

void draw_results_panel(App& app) {
  if (!ImGui::BeginTabBar("results", ImGuiTabBarFlags_DrawSelectedOverline)) {
    return;
  }
  const std::optional<Result>& result = app.runner.result();
  follow_output(app);
  draw_tab(app, ResultTab::problems, "Problems", result ? result->problems.size() : 0,
           draw_problems_tab);
  draw_tab(app, ResultTab::checks, "Checks", result ? result->report.checks.size() : 0,
           draw_checks_tab);
  draw_tab(app, ResultTab::output, "printf", app.result_views.output.lines(), draw_output_tab);
  draw_tab(app, ResultTab::log, "Log", 0, draw_log_tab);
  app.wanted_tab.reset();
  ImGui::EndTabBar();
}

}  // namespace kernelpad::gui
