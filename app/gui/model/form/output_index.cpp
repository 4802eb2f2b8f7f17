#include "model/form/output_index.h"

#include <algorithm>

namespace kernelpad::gui {
namespace {

constexpr size_t slice_bytes = 16384;

}  // namespace

void OutputIndex::set_filter(std::string_view filter) {
  filter_ = lowered(filter);
  matches_.clear();
  searched_ = 0;
}

void OutputIndex::advance() {
  if (split_ < text_.size()) {
    find_lines();
  } else if (!complete()) {
    find_matches();
  }
}

bool OutputIndex::complete() const {
  return split_ == text_.size() && (filter_.empty() || searched_ >= text_.size());
}

std::string_view OutputIndex::row_text(int64_t row) const {
  const int64_t line = line_of(row);
  std::string_view words = text_.substr(line_start(line), ends_[line] - line_start(line));
  words.remove_suffix(words.ends_with('\r') ? 1 : 0);
  return words;
}

void OutputIndex::find_lines() {
  const std::string_view reach = text_.substr(0, split_ + slice_bytes);
  for (size_t at = reach.find('\n', split_); at != std::string_view::npos;
       at = reach.find('\n', at + 1)) {
    ends_.push_back(at);
  }
  split_ = reach.size();
  if (split_ == text_.size() && !text_.ends_with('\n')) {
    ends_.push_back(split_);
  }
}

void OutputIndex::find_matches() {
  const size_t begin = searched_;
  // It reaches far enough to hold a match that begins at the slice's last byte.
  const std::string slice = lowered(text_.substr(begin, slice_bytes + filter_.size() - 1));
  auto end = std::ranges::lower_bound(ends_, begin);
  for (size_t at = slice.find(filter_); at != std::string::npos;
       at = slice.find(filter_, searched_ - begin)) {
    end = std::find_if(end, ends_.end(), [&](size_t place) { return place >= begin + at; });
    const int64_t line = end - ends_.begin();
    matches_.push_back({line, begin + at - line_start(line)});
    searched_ = *end + 1;
  }
  searched_ = std::max(searched_, begin + slice_bytes);
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

}  // namespace kernelpad::gui
