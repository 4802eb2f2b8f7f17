#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "app.h"
#include "buffers/elements.h"
#include "buffers/marks.h"
#include "buffers/views.h"
#include "widgets/basics.h"

namespace kernelpad::gui::buffers {
namespace {

// An element with more members is not searched for the one that is wrong.
constexpr size_t most_members_compared = 16;

void draw_legend(const Scene& scene) {
  for (const MarkLook& look : mark_looks) {
    if (&look != mark_looks.data()) {
      ImGui::SameLine(0, em(0.75F));
    }
    scene.strip.draw_legend_entry(look.bit, look.name);
    if (ImGui::IsItemHovered()) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (ImGui::IsItemClicked()) {
      scene.hunt_next(look.bit);
    }
    tooltip(fmt::format("Click to go to the next element that is {}", look.sentence));
  }
}

void offer_room(App& app, State& state) {
  constexpr Layout large = {.editor_width = 0.3F, .editor_height = 0.85F, .shows_form = false};
  Layout& layout = app.settings.layout;
  const bool enlarged = layout == large;
  const char* label = enlarged ? "Shrink" : "Enlarge";
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.3F), 0});
  align_right(button_width(label));
  if (quiet_button(label, Tone::accent,
                   enlarged ? "Put the panels back" : "Give the buffers most of the window")) {
    const Layout next = enlarged ? state.usual_layout : large;
    state.usual_layout = layout;
    app.deferred.emplace_back([&layout, next] { layout = next; });
  }
  ImGui::PopStyleVar();
}

const Expected* find_expected(const Scene& scene, const Member& member) {
  const Fetched* fetched =
      scene.cache.get({{scene.buffer.name}, ExpectedQuery{*scene.view.selected, member.offset}});
  return fetched != nullptr ? &std::get<Expected>(fetched->what) : nullptr;
}

// Relative, from 0 for none.
double error_of(const Scene& scene, const Element& element, const Member& member) {
  const Expected* expected = find_expected(scene, member);
  if (expected == nullptr || !expected->value ||
      to_string(*expected->value) == to_string(element.value(member))) {
    return 0;
  }
  const double got = as_double(element.value(member));
  const double wanted = as_double(*expected->value);
  const double error = std::abs(got - wanted) / std::max(std::abs(got), std::abs(wanted));
  return std::isnan(error) ? std::numeric_limits<double>::infinity() : error;
}

// Of an element that failed, the member that is furthest from what was expected; and otherwise one
// that is not finite, or the one on show.
const Member& telling_member(const Scene& scene, const Element& element) {
  const bool compare =
      (element.marks & mark::wrong) != 0 && scene.view.members.size() <= most_members_compared;
  const auto badness = [&](const Member& member) {
    return std::tuple(compare ? error_of(scene, element, member) : 0, element.marks_of(member),
                      &member == &scene.member());
  };
  return *std::ranges::max_element(scene.view.members, {}, badness);
}

// A dim label and a value, which are left out if the line has no room for them.
void draw_fact(std::string_view label, const std::string& value, Tone tone) {
  if (ImGui::GetContentRegionAvail().x > text_width(label) + em(2)) {
    text(label, Tone::dim);
    ImGui::SameLine(0, em(0.3F));
    elided_text(value, tone, ImGui::GetContentRegionAvail().x);
    ImGui::SameLine(0, em(0.9F));
  }
}

struct Selection {
  std::string name;
  std::string got = "…";
  std::optional<std::string> before;
  Expected expected;
  uint8_t marks = 0;
};

Selection read_selection(const Scene& scene) {
  const uint64_t index = *scene.view.selected;
  const std::optional<Element> after = find_element(scene, index, false);
  const Member& member = after ? telling_member(scene, *after) : scene.member();
  Selection selection = {element_name(scene.buffer, index) + member.path};
  if (after) {
    selection.got = after->text(member);
    selection.marks = after->marks_of(member);
  }
  if (const std::optional<Element> before =
          scene.buffer.is_output ? std::nullopt : find_element(scene, index, true)) {
    selection.before = before->text(member);
  }
  if (const Expected* expected = find_expected(scene, member)) {
    selection.expected = *expected;
  }
  return selection;
}

void draw_selection_lines(const Selection& selection) {
  const Expected& expected = selection.expected;
  {
    const UsingFace face(Face::strong);
    elided_text(selection.name, Tone::text, ImGui::GetContentRegionAvail().x - em(5));
  }
  ImGui::SameLine(0, em(0.9F));
  if (expected.failed || expected.value) {
    text(expected.failed ? "✘ failed" : "✔ right", expected.failed ? Tone::bad : Tone::good);
    tooltip(expected.check);
    ImGui::SameLine(0, em(0.9F));
  }
  if (selection.before) {
    draw_fact("before", *selection.before, Tone::text);
  }
  ImGui::NewLine();
  draw_fact("got", selection.got, look_of(selection.marks).tone);
  if (expected.value) {
    draw_fact("expected", to_string(*expected.value), Tone::text);
  } else if (expected.failed) {
    draw_fact("check", expected.check, Tone::text);
  }
  ImGui::NewLine();
}

}  // namespace

float readout_height() {
  return 3 * ImGui::GetTextLineHeightWithSpacing();
}

void draw_readout(App& app, const Scene& scene, bool outdated) {
  draw_legend(scene);
  offer_room(app, scene.state);
  if (scene.sitting.hunt) {
    text("Searching…", Tone::dim);
  } else if (!scene.sitting.notice.empty()) {
    wrapped_text(scene.sitting.notice + '.', Tone::warning);
  } else if (scene.view.selected) {
    scene.cache.take_lookups();
    const Selection selection = read_selection(scene);
    const bool older = scene.cache.take_lookups().older || outdated;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, older ? ImGui::GetStyle().DisabledAlpha : 1);
    draw_selection_lines(selection);
    ImGui::PopStyleVar();
  } else {
    wrapped_text(scene.kind == ViewKind::histogram
                     ? "Click a kind of mark above to go to such an element."
                     : "Click an element to see what it got and what was expected.",
                 Tone::dim);
  }
}

}  // namespace kernelpad::gui::buffers
