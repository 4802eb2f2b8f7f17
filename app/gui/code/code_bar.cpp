#include "code/code_bar.h"

#include <fmt/format.h>

#include "actions.h"
#include "code/fork.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

std::string_view gpus_of(int architecture) {
  constexpr std::pair<int, std::string_view> known[] = {
      {70, "V100"},        {75, "T4, RTX 20"},   {80, "A100"},       {86, "A10, RTX 30"},
      {87, "Jetson Orin"}, {89, "L4, RTX 40"},   {90, "H100, H200"}, {100, "B200"},
      {103, "B300"},       {110, "Jetson Thor"}, {120, "RTX 50"},    {121, "GB10"}};
  for (const auto& [number, names] : known) {
    if (number == architecture) {
      return names;
    }
  }
  return {};
}

void draw_architectures(App& app) {
  CodeStore& store = app.code_views.store;
  const std::string choice =
      store.architecture() != 0 ? fmt::format("sm_{}", store.architecture()) : "sm_…";
  if (!begin_dropdown("architecture", choice, text_width("sm_120") + em(2.4F))) {
    tooltip("The architecture to show code for. Runs always use the device's");
    return;
  }
  if (store.architectures().empty()) {
    const bool failed = !store.sass(app.workspace, app.runner).failure.empty();
    text(failed ? "The list comes once the source compiles." : "Asking NVRTC…", Tone::dim);
  }
  for (const int architecture : store.architectures()) {
    const bool is_devices = architecture == store.device_architecture();
    if (list_row(fmt::format("sm_{}", architecture),
                 is_devices ? "this device" : gpus_of(architecture),
                 architecture == store.architecture())) {
      store.pick(architecture);
    }
  }
  ImGui::EndCombo();
}

void draw_fork_button(App& app) {
  const Document* fork = app.workspace.ptx_fork();
  const char* label = fork != nullptr ? "Back to source" : "Edit as PTX";
  align_right(button_width(label));
  if (fork == nullptr) {
    if (quiet_button(label, Tone::accent,
                     "Run a copy that you can change, against the same checks (Ctrl+E)")) {
      app.deferred.emplace_back([&app] { edit_as_ptx(app); });
    }
  } else if (quiet_button(label, Tone::accent,
                          fork->name() + " runs in place of the source until it is closed")) {
    app.deferred.emplace_back([&app] { close_document(app, *app.workspace.ptx_fork()); });
  }
}

}  // namespace

void draw_code_bar(App& app) {
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, em(0.15F));
  draw_architectures(app);
  ImGui::SameLine();
  ImGui::Checkbox("Raw", &app.code_views.raw);
  tooltip("Show debug information, mangled names and offsets");
  if (can_edit_as_ptx(app)) {
    draw_fork_button(app);
  }
  ImGui::PopStyleVar();
}

}  // namespace kernelpad::gui
