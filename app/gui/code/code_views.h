#pragma once

#include <functional>

namespace kernelpad::gui {

// The PTX and SASS on show.
class CodeViews {
 public:
  // `changed` is called from other threads when there is something new to draw.
  explicit CodeViews(const std::function<void()>& /*changed*/) {}
};

}  // namespace kernelpad::gui
