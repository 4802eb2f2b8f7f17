#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpad::gui {

// The lines of a kernel's output that contain a filter, whatever the case of its ASCII letters.
// They are found a slice of bytes at a time, so that no frame pays for all of a large output.
// The lines that pass are its rows; both count from 0.
class OutputIndex {
 public:
  // The text must stay as it is for as long as this is used.
  explicit OutputIndex(std::string_view text = {}) : text_(text) {}

  std::string_view text() const { return text_; }
  void set_filter(std::string_view filter);
  const std::string& filter() const { return filter_; }  // in lower case

  // Does one slice of the work, which takes well under a millisecond.
  void advance();
  bool complete() const;

  // So far.
  int64_t lines() const { return std::ssize(ends_); }
  int64_t rows() const { return filter_.empty() ? lines() : std::ssize(matches_); }

  int64_t line_of(int64_t row) const { return filter_.empty() ? row : matches_[row].line; }
  // Without its line end.
  std::string_view row_text(int64_t row) const;
  // Where in that text the filter first occurs.
  size_t first_match(int64_t row) const { return filter_.empty() ? 0 : matches_[row].column; }

 private:
  struct Match {
    int64_t line = 0;
    size_t column = 0;
  };

  size_t line_start(int64_t line) const { return line == 0 ? 0 : ends_[line - 1] + 1; }
  void find_lines();
  void find_matches();

  std::string_view text_;
  // Deques, since a vector's growth would copy a million entries in one frame.
  std::deque<size_t> ends_;
  std::deque<Match> matches_;
  std::string filter_;
  size_t split_ = 0;     // bytes that have been cut into lines
  size_t searched_ = 0;  // bytes in which no further match begins
};

// ASCII letters in lower case; other bytes as they are.
std::string lowered(std::string_view text);

}  // namespace kernelpad::gui
