#include <algorithm>

#include <fmt/format.h>

#include "actions.h"
#include "panels/panels.h"
#include "support/text.h"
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

void draw_problems(App& app, const Result& result) {
  if (result.problems.empty()) {
    empty_state("No problems.");
  }
  for (const Diagnostic& problem : result.problems) {
    draw_problem(app, problem);
  }
}

void draw_mismatches(const CheckReport& check) {
  const bool has_expected = check.first.front().expected.has_value();
  if (!ImGui::BeginTable("mismatches", has_expected ? 3 : 2,
                         ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_NoHostExtendX)) {
    return;
  }
  const auto cell = [](const std::string& words, Tone tone) {
    ImGui::TableNextColumn();
    text(words + "  ", tone);
  };
  cell(check.mismatches > check.first.size() ? "First mismatches" : "Element", Tone::dim);
  cell("Got", Tone::dim);
  if (has_expected) {
    cell("Expected", Tone::dim);
  }
  for (const Mismatch& mismatch : check.first) {
    const UsingFace face(Face::code);
    ImGui::TableNextRow();
    cell(fmt::format("{}[{}]{}", check.buffer, mismatch.index, mismatch.field), Tone::text);
    cell(mismatch.unwritten ? "never written" : to_string(mismatch.got),
         mismatch.unwritten ? Tone::warning : Tone::bad);
    if (has_expected && mismatch.expected) {
      cell(to_string(*mismatch.expected), Tone::text);
    }
  }
  ImGui::EndTable();
}

void draw_check(const App& app, const CheckReport& check) {
  text(check.passed ? icon::passed : icon::failed, check.passed ? Tone::good : Tone::bad);
  ImGui::SameLine(em(1.9F));
  ImGui::BeginGroup();
  {
    const UsingFace face(Face::strong);
    elided_text(check.description, Tone::text, ImGui::GetContentRegionAvail().x - em(10));
  }
  if (check.passed && !check.buffer.empty()) {
    ImGui::SameLine(0, em());
    text(counted(check.elements, "element"), Tone::dim);
  }
  if (!check.message.empty()) {
    wrapped_text(check.message);
  }
  for (const std::string& note : check.notes) {
    wrapped_text(note, Tone::dim);
  }
  if (!check.map.empty()) {
    app.mismatch_strip.draw(check);
  }
  if (!check.first.empty()) {
    ImGui::PushID(&check);
    draw_mismatches(check);
    ImGui::PopID();
  }
  ImGui::EndGroup();
  ImGui::Spacing();
}

void draw_launch(const LaunchReport& launch) {
  text(icon::run, Tone::faint);
  ImGui::SameLine(em(1.9F));
  wrapped_text(
      fmt::format("{}: {} of {}, {}{}", launch.kernel, counted(launch.grid.volume(), "block"),
                  counted(launch.block.volume(), "thread"), duration(launch.ms),
                  launch.count > 1 ? fmt::format(" (the mean of {})", grouped(launch.count)) : ""),
      Tone::dim);
}

void draw_checks(App& app, const Result& result) {
  if (result.compiled_only()) {
    empty_state(app.workspace.root().find("launch") != nullptr
                    ? "Press F5 to run the kernel and check what it computes."
                    : "Pick a kernel at the left, and then press F5 to run it.");
    return;
  }
  if (result.report.checks.empty()) {
    wrapped_text(result.report.message);
  }
  for (const bool passed : {false, true}) {
    for (const CheckReport& check : result.report.checks) {
      if (check.passed == passed) {
        draw_check(app, check);
      }
    }
  }
  for (const LaunchReport& launch : result.report.launches) {
    if (launch.count > 0) {
      draw_launch(launch);
    }
  }
}

void draw_output(App& app, const Result& result) {
  if (result.report.printf_truncated) {
    text("Some of the output may have been lost.", Tone::warning);
  }
  if (app.runner.output().lines.text().empty()) {
    empty_state("What a kernel prints with printf appears here.");
  } else {
    draw_listing("output", app.runner.output());
  }
}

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
  const Lines& output = app.runner.output().lines;
  draw_tab(app, ResultTab::problems, "Problems", result ? result->problems.size() : 0,
           draw_problems);
  draw_tab(app, ResultTab::checks, "Checks", result ? result->report.checks.size() : 0,
           draw_checks);
  draw_tab(app, ResultTab::output, "printf",
           output.count() - (output[output.count() - 1].empty() ? 1 : 0), draw_output);
  app.wanted_tab.reset();
  ImGui::EndTabBar();
}

}  // namespace kernelpad::gui
