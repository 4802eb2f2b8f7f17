#include "code/fork.h"
#include "commands.h"

namespace kernelpad::gui {
namespace {

Command show_tab(std::string name, std::vector<ImGuiKeyChord> shortcuts, CodeTab tab) {
  return {.menu = "View",
          .name = std::move(name),
          .shortcuts = std::move(shortcuts),
          .run = [tab](App& app) { app.wanted_code_tab = tab; }};
}

}  // namespace

std::vector<Command> code_commands() {
  return {
      {.menu = "Edit",
       .name = "Edit as PTX",
       .shortcuts = {ctrl(ImGuiKey_E)},
       .run = edit_as_ptx,
       .enabled = can_edit_as_ptx,
       .description =
           "Run a copy of the generated PTX, which you can change, against the same checks"},
      {.menu = "Edit",
       .name = "Copy PTX",
       .run = [](App& app) { ImGui::SetClipboardText(app.runner.ptx().lines.text().c_str()); },
       .enabled = [](const App& app) { return app.code_views.store.runner_is_current(); },
       .description = "Copy the source's whole PTX for this device"},
      show_tab("PTX", {ctrl(ImGuiKey_7)}, CodeTab::ptx),
      show_tab("SASS", {ctrl(ImGuiKey_8)}, CodeTab::sass),
      show_tab("PTX and SASS", {ctrl(shift(ImGuiKey_8))}, CodeTab::both),
      {.menu = "View",
       .name = "Raw PTX and SASS",
       .run = [](App& app) { app.code_views.raw = !app.code_views.raw; },
       .description = "Show debug information, mangled names and offsets",
       .checked = [](const App& app) { return app.code_views.raw; }},
  };
}

}  // namespace kernelpad::gui
