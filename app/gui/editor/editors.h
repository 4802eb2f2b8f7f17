#pragma once

#include <map>

#include "editor/editor.h"

namespace kernelpad::gui {

// The editors of the open documents.
struct Editors {
  std::map<int, Editor> by_document;
};

}  // namespace kernelpad::gui
