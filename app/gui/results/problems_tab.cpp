#include <fmt/format.h>

#include "actions.h"
#include "results/tabs.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

void draw_problem(App& app, const Diagnostic& problem) {
  const Location& where = problem.where;
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::BeginGroup();
  text(to_string(problem.severity), tone_of(problem.severity));
  ImGui::SameLine(em(4.25F));
  if (!where.file.empty()) {
    const std::string name = std::filesystem::path(where.file).filename();
    text(where.line > 0 ? fmt::format("{}:{}", name, where.line) : name, Tone::accent);
    ImGui::SameLine(0, em(0.75F));
  }
  wrapped_text(problem.message);
  ImGui::EndGroup();
  if (where.file.empty()) {
    return;
  }
  // Translucent, since it lies over the text whose height it needs.
  const float height = ImGui::GetItemRectSize().y;
  ImGui::SetCursorPos(start);
  ImGui::PushID(&problem);
  ImGui::PushStyleColor(ImGuiCol_HeaderHovered, color(Tone::text, 0.08F));
  if (ImGui::Selectable("##problem", false, ImGuiSelectableFlags_None, {0, height})) {
    app.deferred.emplace_back([&app, where] { show_location(app, where); });
  }
  ImGui::PopStyleColor();
  ImGui::PopID();
}

}  // namespace

void draw_problems_tab(App& app, const Result& result) {
  if (result.problems.empty()) {
    empty_state("No problems.");
  }
  for (const Diagnostic& problem : result.problems) {
    draw_problem(app, problem);
  }
}

}  // namespace kernelpad::gui
