#include "buffers/buffer_views.h"

#include "buffers/state.h"
#include "buffers/views.h"
#include "panels/panels.h"

namespace kernelpad::gui {
namespace {

void show_buffers(App& app) {
  app.wanted_code_tab = CodeTab::buffers;
  app.buffer_views.state().wants_focus = !app.runner.buffers().empty();
}

void show_next_fault(App& app) {
  show_buffers(app);
  app.buffer_views.state().wants_next_fault = true;
}

}  // namespace

BufferViews::BufferViews() : state_(std::make_unique<buffers::State>()) {}

BufferViews::~BufferViews() = default;

void draw_buffers_panel(App& app) {
  buffers::draw_panel(app, app.buffer_views.state());
}

void show_element(App& app, const std::string& buffer, uint64_t index) {
  app.buffer_views.state().wanted_element = {buffer, index};
  app.wanted_code_tab = CodeTab::buffers;
}

std::vector<Command> buffer_commands() {
  return {
      {"View", "Buffers", {ctrl(ImGuiKey_9)}, show_buffers},
      {"View",
       "Next marked element",
       {ctrl(shift(ImGuiKey_9))},
       show_next_fault,
       [](const App& app) { return !app.runner.buffers().empty(); }},
      {"View", "Fit a buffer's picture", {ImGuiKey_F}},
      {"View", "Zoom a buffer's picture", {ImGuiKey_Equal, ImGuiKey_Minus}},
  };
}

}  // namespace kernelpad::gui
