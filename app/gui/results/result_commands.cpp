#include "commands.h"

namespace kernelpad::gui {

std::vector<Command> result_commands() {
  return {
      {"Edit",
       "Copy printf output",
       {},
       [](App& app) { ImGui::SetClipboardText(app.runner.output().lines.text().c_str()); },
       [](const App& app) { return !app.runner.output().lines.text().empty(); }},
  };
}

}  // namespace kernelpad::gui
