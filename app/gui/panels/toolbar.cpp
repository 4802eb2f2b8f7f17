#include <algorithm>

#include <fmt/format.h>

#include "actions.h"
#include "form/form.h"
#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

// At a large zoom the toolbar takes more lines, so that all of it stays in view.
void continue_line(float width) {
  ImGui::SameLine(0, em());
  if (ImGui::GetContentRegionAvail().x < width) {
    ImGui::NewLine();
  }
  ImGui::AlignTextToFramePadding();
}

// A button that opens a list. End the list with ImGui::EndCombo.
bool begin_picker(const char* id, const char* caption, const std::string& choice) {
  const float width = std::clamp(text_width(choice) + em(2.25F), em(5), em(10));
  continue_line(text_width(caption) + em(0.5F) + width);
  text(caption, Tone::dim);
  ImGui::SameLine();
  return begin_dropdown(id, choice, width);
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
  const DeviceInfo* chosen = runner.chosen_device();
  if (!begin_picker("device", "Device", chosen != nullptr ? chosen->name : runner.device())) {
    return;
  }
  if (const std::optional<DeviceList>& list = runner.devices()) {
    for (const DeviceInfo& device : list->devices) {
      ImGui::PushID(&device);
      if (list_row(device.name, device.selector(), &device == chosen) && &device != chosen) {
        runner.set_device(device.selector());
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

void draw_live_switch(App& app, const Command& command) {
  ImGui::SameLine(0, em());
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, em(0.07F));
  ImGui::PushStyleColor(ImGuiCol_Border, color(Tone::faint));
  if (bool live = app.settings.live; ImGui::Checkbox("Live", &live)) {
    defer(app, command);
    app.editor_wants_focus = true;
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  tooltip(fmt::format("{} ({})", command.description, key_names(command)));
}

// A negative fraction makes the bar sweep.
void draw_progress(const Progress& progress, float width) {
  text(to_string(progress));
  ImGui::SameLine();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + (ImGui::GetFrameHeight() - em(0.5F)) / 2);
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

// A result that is about to be replaced has only an outline.
void draw_badge(const std::string& words, Tone tone, bool filled) {
  const UsingFace face(Face::strong);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImGuiStyle& style = ImGui::GetStyle();
  const ImVec2 size(text_width(words) + 2 * style.FramePadding.x, ImGui::GetFrameHeight());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (filled) {
    list.AddRectFilled(corner, corner + size, color(tone, 0.14F), style.FrameRounding);
  } else {
    list.AddRect(corner, corner + size, color(tone, 0.3F), style.FrameRounding);
  }
  list.AddText(corner + style.FramePadding, color(tone), words.c_str());
  ImGui::Dummy(size);
}

void draw_fork_notice(App& app, const Document& fork) {
  continue_line(em(10));
  draw_badge("Edited PTX runs", Tone::warning, true);
  tooltip(fmt::format("{} runs in place of the code of {}", fork.name(),
                      app.workspace.main_document().name()));
  ImGui::SameLine(0, em(0.1F));
  if (quiet_button(icon::remove, Tone::dim,
                   "Close the edited PTX, so that the source runs again")) {
    app.deferred.emplace_back([&app] {
      if (app.workspace.ptx_fork() != nullptr) {
        close_document(app, *app.workspace.ptx_fork());
      }
    });
  }
}

// Fills the rest of the line. The summary gives way first, and then the remark at the right edge.
void draw_summary(const std::string& summary, Tone tone, const std::string& remark) {
  ImGui::SameLine();
  const float room = std::max(ImGui::GetContentRegionAvail().x - em(0.8F), 0.0F);
  const float remark_width = std::min(text_width(remark), room);
  if (room - remark_width >= em(3)) {
    elided_text(summary, tone, room - remark_width);
  } else {
    text("");
  }
  align_right(remark_width + em(0.3F));
  elided_text(remark, Tone::dim, remark_width);
}

// While live mode catches up, the verdict keeps its place, its words and its colour.
void draw_verdict(const App& app) {
  const Runner& runner = app.runner;
  const Result& result = *runner.result();
  const bool stale = runner.stale(app.workspace);
  const bool updating = stale && app.settings.live;
  const bool greyed = stale && !updating;
  const auto [symbol, tone] = look_of(result);
  draw_badge(fmt::format("{}  {}{}", symbol, result.headline(), greyed ? " (stale)" : ""),
             greyed ? Tone::dim : tone, !updating);
  tooltip(result.report.message);

  const std::string& device = result.report.device_name;
  std::string remark = device.empty() || result.goal == Goal::compile ? "" : "on " + device;
  if (updating) {
    remark = "Updating…";
  }
  draw_summary(greyed ? "Changed since; press F5 to run" : result.summary(),
               stale ? Tone::dim : Tone::text, remark);
}

void draw_state(const App& app) {
  continue_line(em(15));
  const Runner& runner = app.runner;
  if (runner.shows_progress()) {
    draw_progress(*runner.progress(), em(6));
  } else if (runner.result()) {
    draw_verdict(app);
  } else {
    text("Press F5 to run", Tone::dim);
  }
}

}  // namespace

void draw_toolbar(App& app, const Commands& commands) {
  commands.draw_button(app, "Run", icon::run, true);
  ImGui::SameLine();
  commands.draw_button(app, "Stop", icon::stop, false);
  ImGui::SameLine();
  commands.draw_button(app, "Compile", nullptr, false);
  draw_live_switch(app, commands.named("Live mode"));
  draw_kernel_picker(app);
  draw_device_picker(app.runner);
  if (const Document* fork = app.workspace.ptx_fork()) {
    draw_fork_notice(app, *fork);
  }
  draw_state(app);
}

}  // namespace kernelpad::gui
