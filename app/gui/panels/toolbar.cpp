#include <algorithm>

#include <fmt/format.h>

#include "form/form.h"
#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

// As --device spells it.
std::string device_option(const DeviceInfo& device) {
  return device.kind == DeviceKind::cpu ? "cpu" : fmt::format("gpu:{}", device.index);
}

const DeviceInfo* chosen_device(const Runner& runner) {
  if (!runner.devices()) {
    return nullptr;
  }
  const std::vector<DeviceInfo>& devices = runner.devices()->devices;
  const auto found = std::ranges::find_if(devices, [&](const DeviceInfo& device) {
    return runner.device() == "auto" || runner.device() == device_option(device) ||
           runner.device() == to_string(device.kind);
  });
  return found == devices.end() ? nullptr : &*found;
}

// A button that opens a list. End the list with ImGui::EndCombo.
bool begin_picker(const char* id, const char* caption, const std::string& choice) {
  ImGui::SameLine(0, em());
  text(caption, Tone::dim);
  ImGui::SameLine();
  return begin_dropdown(id, choice, std::clamp(text_width(choice) + em(2.25F), em(5), em(12)));
}

void draw_kernel_picker(App& app) {
  Form form(app);
  const Node* launches = form.find({"launch"});
  if (launches != nullptr && launches->children.size() > 1) {
    return;
  }
  const Node* name = form.find({"launch", 0, "kernel"});
  ImGui::BeginDisabled(app.workspace.syntax_error().has_value());
  if (begin_picker("kernel", "Kernel", name != nullptr ? name->string : "none")) {
    draw_kernel_choices(form, 0);
    ImGui::EndCombo();
  }
  ImGui::EndDisabled();
}

void draw_device_picker(Runner& runner) {
  const DeviceInfo* chosen = chosen_device(runner);
  if (!begin_picker("device", "Device", chosen != nullptr ? chosen->name : runner.device())) {
    return;
  }
  if (const std::optional<DeviceList>& list = runner.devices()) {
    for (const DeviceInfo& device : list->devices) {
      ImGui::PushID(&device);
      if (list_row(device.name, device_option(device), &device == chosen) && &device != chosen) {
        runner.set_device(device_option(device));
      }
      ImGui::PopID();
    }
    if (!list->gpu_problem.empty()) {
      ImGui::Separator();
      ImGui::PushTextWrapPos(em(24));
      text("No GPU: " + list->gpu_problem, Tone::dim);
      ImGui::PopTextWrapPos();
    }
  } else {
    text("Looking for devices…", Tone::dim);
  }
  ImGui::EndCombo();
}

void draw_progress(const Progress& progress) {
  const std::string words = to_string(progress);
  const float width = em(10);
  align_right(text_width(words) + ImGui::GetStyle().ItemSpacing.x + width);
  text(words);
  ImGui::SameLine();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + (ImGui::GetFrameHeight() - em(0.5F)) / 2);
  // A negative fraction makes the bar sweep.
  const double fraction =
      progress.total > 1 ? static_cast<double>(progress.done) / static_cast<double>(progress.total)
                         : -ImGui::GetTime() / 2;
  ImGui::ProgressBar(static_cast<float>(fraction), {width, em(0.5F)}, "");
}

std::pair<const char*, Tone> look_of(const Result& result) {
  switch (result.report.status) {
    case Status::passed:
      return {icon::passed, Tone::good};
    case Status::unchecked:
      return {icon::dot, result.compiled_only() ? Tone::accent : Tone::warning};
    case Status::stopped:
      return {icon::stop, Tone::warning};
    default:
      return {icon::failed, Tone::bad};
  }
}

void draw_badge(const std::string& words, Tone tone) {
  const UsingFace face(Face::strong);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec2 size(text_width(words) + 2 * padding.x, ImGui::GetFrameHeight());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + size, color(tone, 0.16F), ImGui::GetStyle().FrameRounding);
  list.AddText(corner + padding, color(tone), words.c_str());
  ImGui::Dummy(size);
}

void draw_verdict(const Result& result, bool stale) {
  const auto [symbol, tone] = look_of(result);
  const std::string badge =
      fmt::format("{}  {}{}", symbol, result.headline(), stale ? " (stale)" : "");
  const std::string& device = result.report.device_name;
  const std::string place = device.empty() || result.goal == Goal::compile ? "" : "on " + device;
  const std::string summary = stale ? "Changed since; press F5 to run" : result.summary();

  // The summary gives way first, and then the device's name.
  ImGui::SameLine(0, em());
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float badge_width = button_width(badge.c_str()) + em(0.3F);
  const float room = ImGui::GetContentRegionAvail().x - badge_width - 2 * gap;
  const float place_width = std::min(text_width(place), std::max(room, 0.0F));
  const float summary_width = std::min(text_width(summary), std::max(room - place_width, 0.0F));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room - place_width - summary_width);
  draw_badge(badge, stale ? Tone::dim : tone);
  tooltip(result.report.message);
  if (summary_width >= std::min(em(3), text_width(summary))) {
    ImGui::SameLine();
    elided_text(summary, stale ? Tone::dim : Tone::text, summary_width);
  }
  ImGui::SameLine();
  elided_text(place, Tone::dim, place_width);
}

}  // namespace

void draw_toolbar(App& app, const Commands& commands) {
  commands.draw_button(app, "Run", icon::run, true);
  ImGui::SameLine();
  commands.draw_button(app, "Stop", icon::stop, false);
  ImGui::SameLine();
  commands.draw_button(app, "Compile", nullptr, false);
  draw_kernel_picker(app);
  draw_device_picker(app.runner);
  if (app.runner.progress()) {
    draw_progress(*app.runner.progress());
  } else if (app.runner.result()) {
    draw_verdict(*app.runner.result(), app.runner.stale(app.workspace));
  }
}

}  // namespace kernelpad::gui
