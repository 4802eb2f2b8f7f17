#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

void draw_ptx(const Runner& runner, bool stale) {
  if (!runner.signature()) {
    empty_state("The PTX appears here once the source compiles. Press F7 to compile it.");
  } else if (runner.ptx().lines.text().empty()) {
    empty_state("This image holds no PTX.");
  } else {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, stale ? ImGui::GetStyle().DisabledAlpha : 1);
    draw_listing("ptx", runner.ptx());
    ImGui::PopStyleVar();
  }
}

}  // namespace

void draw_code_panel(App& app) {
  if (!ImGui::BeginTabBar("code", ImGuiTabBarFlags_DrawSelectedOverline)) {
    return;
  }
  const bool stale = app.runner.signature() && app.runner.ptx_stale(app.workspace);
  if (ImGui::BeginTabItem(stale ? "PTX (stale)###ptx" : "PTX###ptx")) {
    draw_ptx(app.runner, stale);
    ImGui::EndTabItem();
  }
  const bool wanted = app.wanted_code_tab == CodeTab::buffers;
  if (ImGui::BeginTabItem("Buffers", nullptr, wanted ? ImGuiTabItemFlags_SetSelected : 0)) {
    draw_buffers_panel(app);
    ImGui::EndTabItem();
  }
  app.wanted_code_tab.reset();
  ImGui::EndTabBar();
}

}  // namespace kernelpad::gui
