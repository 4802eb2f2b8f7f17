#pragma once

#include <map>

#include "editor/editor.h"

namespace kernelpad::gui {

// The editors of the open documents.
struct Editors {
  std::map<int, Editor> by_document;
  int shown = 0;  // the document whose tab is in front
  // A menu or a dialog only borrows the keyboard, and leaves this as it was.
  bool have_keyboard = false;
};

}  // namespace kernelpad::gui
