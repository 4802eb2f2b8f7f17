// The form's labels, fields and sliders.
#include <algorithm>
#include <cmath>

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "actions.h"
#include "form/form.h"
#include "model/form/stops.h"
#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

// A list of more values than this is data, which a one-line field would only slow and garble.
constexpr size_t most_field_values = 256;

size_t values_in(const Node& node) {
  size_t count = node.children.empty() ? 1 : 0;
  for (const Node& child : node.children) {
    count += values_in(child);
  }
  return count;
}

bool text_box(std::string& typed, const char* hint, float width) {
  const auto lines = static_cast<float>(std::ranges::count(typed, '\n') + 1);
  if (lines == 1) {
    ImGui::SetNextItemWidth(width);
    return ImGui::InputTextWithHint("##field", hint, &typed);
  }
  const float height = ImGui::GetFrameHeight() + std::min(lines, 12.0F) * ImGui::GetFontSize();
  return ImGui::InputTextMultiline("##field", &typed, {width, height});
}

// Dear ImGui's slider, unseen, for its mouse and keys; and a thin track in its place.
bool thin_slider(int& position, int last) {
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, -em(0.125F));
  ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, em(0.75F));
  for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                              ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_Border}) {
    ImGui::PushStyleColor(part, 0);
  }
  ImGui::SetNextItemWidth(Form::width_before_button());
  const bool moved = ImGui::SliderInt("##slider", &position, 0, last, "", ImGuiSliderFlags_NoInput);
  ImGui::PopStyleColor(6);
  ImGui::PopStyleVar(2);

  const float radius = em(0.375F);
  const ImVec2 left = ImGui::GetItemRectMin() + ImVec2(radius, ImGui::GetItemRectSize().y / 2);
  const ImVec2 track(ImGui::GetItemRectSize().x - 2 * radius, 0);
  const ImVec2 knob = left + track * (static_cast<float>(position) / static_cast<float>(last));
  const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddLine(left, left + track, color(Tone::hover), em(0.2F));
  list->AddLine(left, knob, color(Tone::accent, 0.6F), em(0.2F));
  list->AddCircleFilled(knob, hot ? radius + em(0.06F) : radius, color(Tone::accent));
  return moved;
}

}  // namespace

void Form::label(std::string_view name, std::string_view remark, std::string_view help) const {
  const float column = std::clamp(std::round(ImGui::GetWindowWidth() * 0.36F), em(5), em(14));
  const auto room = [&] { return column - ImGui::GetCursorPosX() - em(0.3F); };
  ImGui::AlignTextToFramePadding();
  elided_text(name, remark.empty() ? Tone::dim : Tone::text, room());
  tooltip(help);
  ImGui::SameLine(0, em(0.4F));
  if (!remark.empty() && room() > em()) {
    elided_text(remark, Tone::dim, room());
  }
  ImGui::SameLine(column);
}

void Form::field(const Path& path, const FieldOptions& options) const {
  const UsingPath id(path);
  const float arrow = options.choices ? ImGui::GetFrameHeight() : 0;
  const float whole = options.width > 0 ? options.width : ImGui::GetContentRegionAvail().x;
  const float width = std::max(whole - arrow, em());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float rounding = ImGui::GetStyle().FrameRounding;
  ImDrawList* list = ImGui::GetWindowDrawList();
  // Joins the field and its arrow into one box.
  list->AddRectFilled(corner, corner + ImVec2(width + arrow, ImGui::GetFrameHeight()),
                      color(Tone::control), rounding);

  if (const Node* node = find(path); node != nullptr && values_in(*node) > most_field_values) {
    draw_long_list(*node, width);
  } else {
    draw_text_box(path, options, width);
  }
  if (ImGui::IsItemActive()) {
    app_.form.active = path;
    app_.form.active_frame = ImGui::GetFrameCount();
  }
  const ImVec2 far_corner = ImGui::GetItemRectMax() + ImVec2(arrow, 0);
  if (options.choices) {
    ImGui::SameLine(0, 0);
    if (begin_dropdown("choices", {}, arrow)) {
      options.choices();
      ImGui::EndCombo();
    }
  }
  if (const Problem* problem = problem_at(path)) {
    list->AddRect(corner, far_corner, color(tone_of(problem->severity)), rounding, 0, em(0.09F));
  }
}

void Form::draw_long_list(const Node& list, float width) const {
  if (ImGui::Button((counted(values_in(list), "value") + "…").c_str(), {width, 0})) {
    app_.deferred.emplace_back([&app = app_, where = list.where] { show_location(app, where); });
  }
  tooltip("Edit them in the experiment's text");
}

void Form::draw_text_box(const Path& path, const FieldOptions& options, float width) const {
  std::string typed = shown(path, options.kind);
  const auto found = reading().values.find(path);
  const std::string value = found != reading().values.end() ? "= " + found->second : "";
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float room = width - 2 * padding.x;
  const float room_before_value = room - text_width(value) - em(0.25F);
  const float typed_width = text_width(typed);
  // Dear ImGui would cut such text in the middle of a letter, so it is hidden and drawn here.
  const bool elided = typed_width > room + padding.x && !has_keyboard(path) &&
                      typed.find('\n') == std::string::npos;
  ImGui::PushStyleColor(ImGuiCol_Text, elided ? 0 : color(Tone::text));
  // An active box reports its text in every frame in which the experiment spells it otherwise.
  const std::string known = has_keyboard(path) ? app_.form.typed : typed;
  const bool differs = text_box(typed, options.hint, width);
  if (ImGui::IsItemActive()) {
    app_.form.typed = typed;
  }
  if (differs && typed != known) {
    const bool removes = typed.empty() && options.optional;
    set(path, removes ? std::nullopt : std::optional(field_value(typed, options.kind)));
  }
  ImGui::PopStyleColor();

  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 start = ImGui::GetItemRectMin() + padding;
  const bool has_value = !value.empty() && room_before_value >= (elided ? room / 2 : typed_width);
  if (has_value) {
    list->AddText(start + ImVec2(room - text_width(value), 0), color(Tone::dim), value.c_str());
  }
  if (elided) {
    const ImVec2 end = start + ImVec2(has_value ? room_before_value : room, ImGui::GetFontSize());
    ImGui::RenderTextEllipsis(list, start, end, end.x, typed.data(), typed.data() + typed.size(),
                              nullptr);
  }
  if (elided || (!has_value && !value.empty())) {
    tooltip(typed + ' ' + value);
  }
}

bool Form::has_keyboard(const Path& path) const {
  return app_.form.active_frame + 1 >= ImGui::GetFrameCount() && app_.form.active == path;
}

void Form::slider(const Path& path) const {
  const Node& var = *find(path);
  const std::string& toml = app_.workspace.experiment()->bytes;
  const std::string value = spelling(var, toml);
  // The range stays put until the var gets a value that is not on it.
  std::vector<std::string>& stops = app_.form.stops[var.key];
  if (has_keyboard(path) || std::ranges::find(stops, value) == stops.end()) {
    stops = slider_stops(var, toml);
  }
  if (stops.empty()) {
    return;
  }
  const UsingPath id(path);
  auto position = static_cast<int>(std::ranges::find(stops, value) - stops.begin());
  if (thin_slider(position, static_cast<int>(stops.size()) - 1)) {
    set(path, stops[position]);
  }
}

void Form::row(std::string_view name, const Path& path, const FieldOptions& options) {
  label(name, {}, options.help);
  field(path, options);
  draw_problems(path);
}

void Form::checkbox_row(std::string_view name, const Path& path, std::string_view help) {
  const UsingPath id(path);
  label(name, {}, help);
  bool value = find(path) != nullptr && find(path)->boolean;
  if (ImGui::Checkbox("##box", &value)) {
    set(path, value ? std::optional<std::string>("true") : std::nullopt);
  }
  tooltip(help);
  draw_problems(path);
}

bool Form::in_use(const Path& path) const {
  return find(path) != nullptr || has_keyboard(path);
}

void Form::choice(const Path& path, const std::string& value, std::string_view remark) const {
  const Node* node = find(path);
  if (list_row(value, remark, node != nullptr && node->string == value)) {
    set(path, patch::string_of(value));
  }
}

void Form::buffer_choices(const Path& path) const {
  for (const Node& buffer : members({"buffers"})) {
    choice(path, buffer.key, shown({"buffers", buffer.key, "type"}));
  }
}

}  // namespace kernelpad::gui
