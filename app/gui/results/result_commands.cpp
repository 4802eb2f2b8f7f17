#include "commands.h"
#include "results/tabs.h"

namespace kernelpad::gui {

std::vector<Command> result_commands() {
  return {
      {"Edit",
       "Copy printf output",
       {},
       [](App& app) { copy_output(app, {0, INT64_MAX}); },
       [](const App& app) { return app.result_views.output.rows() > 0; },
       "The lines that the filter shows"},
      {"Edit", "Copy log", {}, copy_log, [](const App& app) { return !app.runner.log().empty(); }},
      {"View", "Log", {ctrl(ImGuiKey_6)}, [](App& app) { app.wanted_tab = ResultTab::log; }},
  };
}

}  // namespace kernelpad::gui
