#pragma once

#include "app.h"

// The tabs of the results panel. Each fills the ImGui window that is current.
namespace kernelpad::gui {

void draw_problems_tab(App& app, const Result& result);
void draw_checks_tab(App& app, const Result& result);
void draw_output_tab(App& app, const Result& result);
void draw_log_tab(App& app, const Result& result);

// Takes up the runner's output if it is new, and does this frame's share of indexing it. Call it
// in each frame, before anything reads the index.
void follow_output(App& app);

// These throw Error if the clipboard cannot take so much.
void copy_output(App& app, RowRange rows);
void copy_log(const App& app);

}  // namespace kernelpad::gui
