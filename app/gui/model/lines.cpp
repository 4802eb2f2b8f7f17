#include "model/lines.h"

#include <algorithm>

namespace kernelpad::gui {
namespace {

// The starts of the lines after the first, for a piece of text that begins at `offset`.
void add_starts(std::string_view piece, size_t offset, std::vector<size_t>& starts) {
  for (size_t at = piece.find('\n'); at != std::string::npos; at = piece.find('\n', at + 1)) {
    starts.push_back(offset + at + 1);
  }
}

}  // namespace

Lines::Lines(std::string text) : text_(std::move(text)), starts_{0} {
  add_starts(text_, 0, starts_);
}

std::string_view Lines::operator[](int line) const {
  const size_t end = line + 1 < count() ? starts_[line + 1] - 1 : text_.size();
  return std::string_view(text_).substr(starts_[line], end - starts_[line]);
}

int Lines::line_at(size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
}

void Lines::replace(size_t offset, size_t size, std::string_view inserted) {
  const auto later = starts_.erase(std::ranges::upper_bound(starts_, offset),
                                   std::ranges::upper_bound(starts_, offset + size));
  const size_t growth = inserted.size() - size;
  std::for_each(later, starts_.end(), [growth](size_t& start) { start += growth; });
  std::vector<size_t> added;
  add_starts(inserted, offset, added);
  starts_.insert(later, added.begin(), added.end());
  text_.replace(offset, size, inserted);
}

}  // namespace kernelpad::gui
