#include "form/form.h"

#include <algorithm>
#include <cmath>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

void push_id(const patch::Path& path) {
  std::string id;
  for (const patch::Step& step : path) {
    id += '/' + (step.is_index() ? std::to_string(step.index) : step.key);
  }
  ImGui::PushID(id.c_str());
}

}  // namespace

const Node* Form::find(const patch::Path& path) const {
  return patch::find(app_.workspace.root(), path);
}

const std::vector<Node>& Form::children(const patch::Path& path) const {
  static const std::vector<Node> none;
  const Node* node = find(path);
  return node != nullptr ? node->children : none;
}

void Form::edit(std::function<void(Draft&)> change) const {
  // Ahead of any command from the same frame, which must see it.
  app_.deferred.emplace(app_.deferred.begin(), [&app = app_, change = std::move(change)] {
    Draft draft(app.workspace.experiment_text());
    change(draft);
    app.workspace.edit_experiment(draft.text());
  });
}

void Form::set(const patch::Path& path, const std::string& value) const {
  edit([path, value](Draft& draft) { draft.set(path, value); });
}

void Form::label(std::string_view name, std::string_view remark) const {
  const float column = std::clamp(std::round(ImGui::GetWindowWidth() * 0.38F), em(6), em(14));
  const auto room = [&] { return column - ImGui::GetCursorPosX() - em(0.4F); };
  ImGui::AlignTextToFramePadding();
  elided_text(name, remark.empty() ? Tone::dim : Tone::text, room());
  ImGui::SameLine(0, em(0.4F));
  if (!remark.empty() && room() > em()) {
    elided_text(remark, Tone::dim, room());
  }
  ImGui::SameLine(column);
}

void Form::field(const patch::Path& path, const FieldOptions& options) const {
  const Document* experiment = app_.workspace.experiment();
  const Node* node = find(path);
  std::string typed = node != nullptr ? field_text(node, experiment->bytes, options.kind) : "";
  const float arrow = options.choices ? ImGui::GetFrameHeight() : 0;
  const float width = options.width > 0 ? options.width : ImGui::GetContentRegionAvail().x;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(width - arrow, em()), ImGui::GetFrameHeight());
  if (options.choices) {
    // Joins the field and its arrow into one box.
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size + ImVec2(arrow, 0),
                                              color(Tone::control),
                                              ImGui::GetStyle().FrameRounding);
  }

  push_id(path);
  ImGui::SetNextItemWidth(size.x);
  const bool changed = typed.find('\n') != std::string::npos
                           ? ImGui::InputTextMultiline("##field", &typed, {size.x, em(5)})
                           : ImGui::InputTextWithHint("##field", options.hint, &typed);
  if (!ImGui::IsItemActive() && text_width(typed) > size.x - em()) {
    tooltip(typed);
  }
  if (changed && typed.empty() && options.optional) {
    edit([path](Draft& draft) { draft.remove(path); });
  } else if (changed) {
    set(path, field_value(typed, options.kind));
  }
  if (options.choices) {
    ImGui::SameLine(0, 0);
    if (begin_dropdown("choices", {}, arrow)) {
      options.choices();
      ImGui::EndCombo();
    }
  }
  ImGui::PopID();
}

void Form::choice(const patch::Path& path, const std::string& value,
                  std::string_view remark) const {
  const Node* node = find(path);
  if (list_row(value, remark, node != nullptr && node->string == value)) {
    set(path, patch::string_of(value));
  }
}

void Form::buffer_choices(const patch::Path& path) const {
  for (const Node& buffer : children({"buffers"})) {
    const Node* type = buffer.find("type");
    choice(path, buffer.key, type != nullptr ? type->string : "");
  }
}

void Form::remove_button(const patch::Path& path, std::string_view help) const {
  push_id(path);
  align_right(button_width(icon::remove));
  if (quiet_button(icon::remove, Tone::dim, help)) {
    edit([path](Draft& draft) { draft.remove(path); });
  }
  ImGui::PopID();
}

float Form::width_before_button() {
  return ImGui::GetContentRegionAvail().x - button_width(icon::remove) -
         ImGui::GetStyle().ItemSpacing.x;
}

}  // namespace kernelpad::gui
