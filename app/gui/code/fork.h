#pragma once

#include "app.h"

// Edit as PTX: a copy of the generated code that runs in place of the source.
namespace kernelpad::gui {

bool can_edit_as_ptx(const App& app);

// Asks before it drops the edits to an earlier fork, and compiles first if the PTX is stale.
void edit_as_ptx(App& app);

// Call it each frame. It forks once that compile has ended, and returns whether it is about to.
bool resume_fork(App& app);

}  // namespace kernelpad::gui
