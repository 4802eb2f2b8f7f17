#include <algorithm>
#include <array>
#include <charconv>

#include "buffers/views.h"
#include "widgets/basics.h"

namespace kernelpad::gui::buffers {
namespace {

// In the order of ViewKind.
constexpr std::array kind_names = {"Table", "Plot", "Histogram", "Heat map", "Image"};

// Stays on the line if an item of this width fits there. Returns the width.
float flow(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) {
    ImGui::NewLine();
  }
  return width;
}

float dropdown_width(std::string_view choice) {
  return std::min(text_width(choice), em(7)) + ImGui::GetFrameHeight() + em(0.7F);
}

void pick_buffer(const Scene& scene, const std::vector<CheckReport>& checks) {
  if (!begin_dropdown("buffer", scene.buffer.name, dropdown_width(scene.buffer.name))) {
    tooltip(describe(scene.buffer));
    return;
  }
  for (const BufferInfo& buffer : scene.cache.buffers()) {
    const bool failed = std::ranges::any_of(checks, [&](const CheckReport& check) {
      return check.buffer == buffer.name && !check.passed;
    });
    if (list_row(buffer.name, describe(buffer) + (failed ? "   ✘ failed" : ""),
                 &buffer == &scene.buffer)) {
      scene.sitting.shown = buffer.name;
      scene.sitting.picked = true;
      scene.sitting.hunt.reset();
      scene.sitting.notice.clear();
    }
  }
  ImGui::EndCombo();
}

void pick_member(const Scene& scene) {
  View& view = scene.view;
  const std::string choice = scene.shows_colors() ? "Colour" : scene.member().path;
  if (!begin_dropdown("member", choice, flow(dropdown_width(choice)))) {
    tooltip("The member to show");
    return;
  }
  if (scene.kind == ViewKind::image && has_color_members(scene.buffer) &&
      list_row("Colour", "the first three members", scene.shows_colors())) {
    view.in_color = true;
  }
  for (size_t member = 0; member < view.members.size(); ++member) {
    if (list_row(view.members[member].path, {}, member == view.member && !scene.shows_colors())) {
      view.member = member;
      view.in_color = view.in_color && scene.kind != ViewKind::image;
    }
  }
  ImGui::EndCombo();
}

void pick_kind(const Scene& scene) {
  const char* choice = kind_names[static_cast<size_t>(scene.kind)];
  if (!begin_dropdown("view", choice, flow(dropdown_width("Histogram")))) {
    return;
  }
  for (size_t kind = 0; kind < kind_names.size(); ++kind) {
    if (list_row(kind_names[kind], {}, kind_names[kind] == choice)) {
      scene.view.kind = static_cast<ViewKind>(kind);
      scene.view.reveal = Reveal::scroll;
    }
  }
  ImGui::EndCombo();
}

void pick_moment(const Scene& scene) {
  flow(button_width("Before") + button_width("After"));
  for (const bool before : {true, false}) {
    const bool chosen = scene.sitting.before == before;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          chosen ? color(Tone::accent, 0.3F) : color(Tone::control));
    ImGui::PushStyleColor(ImGuiCol_Text, color(chosen ? Tone::text : Tone::dim));
    if (ImGui::Button(before ? "Before" : "After")) {
      scene.sitting.before = before;
    }
    ImGui::PopStyleColor(2);
    tooltip(before ? "The contents before the first launch" : "The contents after the last launch");
    if (before) {
      ImGui::SameLine(0, em() / 16);
    }
  }
}

void edit_row_width(const Scene& scene) {
  std::array<char, 16> digits = {};
  if (scene.view.row_width > 0) {
    std::to_chars(digits.begin(), digits.end() - 1, scene.view.row_width);
  }
  ImGui::SetNextItemWidth(flow(em(4.25F)));
  if (ImGui::InputTextWithHint(
          "##width", "Width", digits.data(), digits.size(),
          ImGuiInputTextFlags_CharsDecimal | ImGuiInputTextFlags_AutoSelectAll)) {
    const std::string_view typed = digits.data();
    uint64_t width = 0;
    const bool whole = std::from_chars(typed.begin(), typed.end(), width).ptr == typed.end();
    scene.sitting.notice = whole ? "" : "The width must be a whole number";
    scene.view.row_width = whole ? width : 0;
    scene.view.map.fit();
  }
  tooltip("Elements to a row. Leave it empty for the usual width");
}

void edit_index(const Scene& scene) {
  std::array<char, 96>& typed = scene.sitting.index_text;
  ImGui::SetNextItemWidth(flow(em(6)));
  if (ImGui::InputTextWithHint(
          "##index", "Go to index", typed.data(), typed.size(),
          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    try {
      scene.select(parse_index(scene.buffer, typed.data()), Reveal::zoom);
      scene.state.wants_focus = true;
      typed = {};
    } catch (const Error& error) {
      scene.sitting.notice = error.what();
    }
  }
  tooltip("A flat index, or one for each dimension with commas between them. Then press Enter");
}

void offer_fit(const Scene& scene) {
  View& view = scene.view;
  Camera& camera = scene.kind == ViewKind::plot        ? view.plot
                   : scene.kind == ViewKind::histogram ? view.histogram
                                                       : view.map;
  flow(button_width("Fit"));
  ImGui::BeginDisabled(camera.fitted());
  if (ImGui::Button("Fit")) {
    camera.fit();
  }
  ImGui::EndDisabled();
  tooltip("Show the whole buffer (F). The wheel zooms, and a drag pans");
}

}  // namespace

void draw_controls(const Scene& scene, const std::vector<CheckReport>& checks) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.45F), em(0.2F)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.3F), em(0.3F)});
  pick_buffer(scene, checks);
  if (scene.view.members.size() > 1) {
    pick_member(scene);
  }
  pick_kind(scene);
  pick_moment(scene);
  if (scene.kind != ViewKind::table) {
    offer_fit(scene);
  }
  edit_index(scene);
  if (scene.buffer.shape.size() == 1 && scene.kind != ViewKind::plot &&
      scene.kind != ViewKind::histogram) {
    edit_row_width(scene);
  }
  ImGui::PopStyleVar(2);
}

}  // namespace kernelpad::gui::buffers
