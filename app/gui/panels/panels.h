#pragma once

#include "app.h"
#include "commands.h"

// Each panel fills the ImGui window that is current.
namespace kernelpad::gui {

// The menus, and news of files.
void draw_menu_bar(App& app, const Commands& commands);
// Run, Stop and Live, the kernel, the device and the verdict.
void draw_toolbar(App& app, const Commands& commands);
// Launches, arguments, vars and checks.
void draw_form_panel(App& app);
// A tab for each document.
void draw_documents_panel(App& app);
// What the compiler made.
void draw_code_panel(App& app);
// The last run's buffers, in a tab of the code panel.
void draw_buffers_panel(App& app);
// Brings that tab forward, with this element selected and in view.
void show_element(App& app, const std::string& buffer, uint64_t index);
// Problems, checks and printf output.
void draw_results_panel(App& app);

}  // namespace kernelpad::gui
