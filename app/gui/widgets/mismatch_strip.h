#pragma once

#include <imgui.h>

#include "report/report.h"

namespace kernelpad::gui {

// A bar that shows where in a buffer the wrong and unwritten elements are. It must be made and
// destroyed while the window's OpenGL context is current.
class MismatchStrip {
 public:
  MismatchStrip();
  ~MismatchStrip();
  MismatchStrip(const MismatchStrip&) = delete;
  MismatchStrip& operator=(const MismatchStrip&) = delete;

  // Takes the panel's width. The check's map must not be empty.
  void draw(const CheckReport& check) const;

 private:
  unsigned program_ = 0;
  unsigned texture_ = 0;
};

}  // namespace kernelpad::gui
