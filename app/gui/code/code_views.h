#pragma once

#include <functional>
#include <optional>
#include <string>

#include "code/code_list.h"
#include "code/code_store.h"

namespace kernelpad::gui {

// The PTX and SASS on show.
struct CodeViews {
  // `changed` is called from other threads when there is something new to draw.
  explicit CodeViews(const std::function<void()>& changed) : store(changed) {}

  CodeStore store;
  bool raw = false;  // as the tools wrote it
  bool shows_both = false;
  float editor_width_beside_both = 0.4F;  // as Layout::editor_width
  CodeList ptx_list;
  CodeList sass_list;
  int hovered_ptx_line = 0;

  // Whose resources are shown: a kernel's symbol and one of its launches. It follows the cursor.
  std::string kernel;
  int kernel_launch = 0;
  Location kernel_cursor;

  std::optional<uint64_t> fork_waits_at;  // for a compile of the workspace at this revision
  std::string forked_text;                // before any edit
};

}  // namespace kernelpad::gui
