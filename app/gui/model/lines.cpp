#include "model/lines.h"

#include <algorithm>

namespace kernelpad::gui {

Lines::Lines(std::string text) : text_(std::move(text)), starts_{0} {
  for (size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
    starts_.push_back(at + 1);
  }
}

std::string_view Lines::operator[](int line) const {
  const size_t end = line + 1 < count() ? starts_[line + 1] - 1 : text_.size();
  return std::string_view(text_).substr(starts_[line], end - starts_[line]);
}

int Lines::line_at(size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
}

}  // namespace kernelpad::gui
