#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelpad::gui {

// Text whose lines are found in constant time. A line end at its very end starts an empty line.
class Lines {
 public:
  explicit Lines(std::string text = {});

  const std::string& text() const { return text_; }
  int count() const { return static_cast<int>(starts_.size()); }

  // Lines count from 0 here, and come without their line ends.
  std::string_view operator[](int line) const;
  size_t start(int line) const { return starts_[line]; }
  int line_at(size_t offset) const;

  void replace(size_t offset, size_t size, std::string_view inserted);

 private:
  std::string text_;
  std::vector<size_t> starts_;
};

}  // namespace kernelpad::gui
