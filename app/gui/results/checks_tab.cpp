#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "panels/panels.h"
#include "results/tabs.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

void show_later(App& app, const std::string& buffer, uint64_t index) {
  app.deferred.emplace_back([&app, buffer, index] { show_element(app, buffer, index); });
}

// The element that a click at this share of the strip's width means: a wrong one if any is near.
uint64_t element_at(const CheckReport& check, float share, float reach) {
  const auto cells = static_cast<float>(check.map.size());
  const auto cell_at = [&](float place) {
    return static_cast<int>(std::clamp(place * cells, 0.0F, cells - 1));
  };
  const int under = cell_at(share);
  const int cell = std::ranges::min(
      std::views::iota(cell_at(share - reach), cell_at(share + reach) + 1), {},
      [&](int other) { return std::pair(check.map[other] == 0, std::abs(other - under)); });
  const auto known = std::ranges::find(check.first, cell, [&](const Mismatch& mismatch) {
    return static_cast<int>(mismatch.index / check.elements_per_cell);
  });
  return known != check.first.end() ? known->index : cell * check.elements_per_cell;
}

void draw_strip(App& app, const CheckReport& check) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(1.25F));
  app.mismatch_strip.draw(check);
  if (!ImGui::IsWindowHovered() || !ImGui::IsMouseHoveringRect(corner, corner + size)) {
    return;
  }
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const float share = (ImGui::GetMousePos().x - corner.x) / size.x;
    show_later(app, check.buffer, element_at(check, share, em(0.2F) / size.x));
  }
}

void draw_mismatches(App& app, const CheckReport& check) {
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
    ImGui::TableNextColumn();
    ImGui::PushID(&mismatch);
    if (ImGui::Selectable("##mismatch", false, ImGuiSelectableFlags_SpanAllColumns)) {
      show_later(app, check.buffer, mismatch.index);
    }
    ImGui::PopID();
    tooltip("Show it in its buffer");
    ImGui::SameLine(0, 0);
    text(fmt::format("{}[{}]{}  ", check.buffer, mismatch.index, mismatch.field), Tone::accent);
    cell(mismatch.unwritten ? "never written" : to_string(mismatch.got),
         mismatch.unwritten ? Tone::warning : Tone::bad);
    if (has_expected && mismatch.expected) {
      cell(to_string(*mismatch.expected), Tone::text);
    }
  }
  ImGui::EndTable();
}

void draw_check(App& app, const CheckReport& check) {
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
    draw_strip(app, check);
  }
  if (!check.first.empty()) {
    ImGui::PushID(&check);
    draw_mismatches(app, check);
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

}  // namespace

void draw_checks_tab(App& app, const Result& result) {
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

}  // namespace kernelpad::gui
