#include "commands.h"

namespace kernelpad::gui {

std::vector<Command> code_commands() {
  return {
      {"Edit",
       "Copy PTX",
       {},
       [](App& app) { ImGui::SetClipboardText(app.runner.ptx().lines.text().c_str()); },
       [](const App& app) { return !app.runner.ptx().lines.text().empty(); }},
  };
}

}  // namespace kernelpad::gui
