#include "panels/panels.h"
#include "widgets/basics.h"

namespace kernelpad::gui {

void draw_buffers_panel(App& /*app*/) {
  empty_state("Press F5 to run, and the buffers appear here.");
}

void show_element(App& app, const std::string& /*buffer*/, uint64_t /*index*/) {
  app.wanted_code_tab = CodeTab::buffers;
}

}  // namespace kernelpad::gui
