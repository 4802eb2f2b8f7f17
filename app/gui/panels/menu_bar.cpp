#include <fmt/format.h>

#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

std::pair<std::string, Tone> news_of_files(const App& app) {
  if (const std::string problem = app.memory.journal_problem(); !problem.empty()) {
    return {"Unsaved text would not survive a crash: " + problem, Tone::warning};
  }
  if (!app.disk_watch.problem().empty()) {
    return {"Saves from other programs go unseen: " + app.disk_watch.problem(), Tone::warning};
  }
  return {app.notice, Tone::accent};
}

// The way back to all the panels if some are hidden, and else the way to everything else.
void draw_hint(App& app, const Commands& commands) {
  const bool solo = app.solo != Solo::none;
  const char* way_back = app.solo == Solo::editor ? "Editor only" : "Code panel only";
  const Command& command = commands.named(solo ? way_back : "Find a command…");
  const std::string label = fmt::format("{}  {}", solo ? "Show all panels" : "Find a command",
                                        key_name(command.shortcuts.front()));
  const float spare = ImGui::GetContentRegionAvail().x - button_width(label.c_str());
  if (spare < 0) {
    return;
  }
  const float left = ImGui::GetCursorPosX();
  if (const auto [news, tone] = news_of_files(app); !news.empty() && spare > em(4)) {
    elided_text(news, tone, spare - em());
  }
  ImGui::SetCursorPosX(left + spare);
  if (quiet_button(label.c_str(), solo ? Tone::accent : Tone::dim)) {
    defer(app, command);
  }
}

}  // namespace

void draw_menu_bar(App& app, const Commands& commands) {
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em());
  if (ImGui::BeginMenuBar()) {
    commands.draw_menus(app);
    draw_hint(app, commands);
    ImGui::EndMenuBar();
  }
  ImGui::PopStyleVar();
}

}  // namespace kernelpad::gui
