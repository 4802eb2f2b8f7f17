#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/lines.h"
#include "model/syntax.h"
#include "model/text/change.h"

namespace kernelpad::gui::editing {

// Longer lines are data rather than code: they get no colour, and give no names to complete.
constexpr size_t longest_code_line = 10000;

// From `first` to `last` inclusive, counting from 0.
struct LineSpan {
  int first = 0;
  int last = 0;
};

// A file's bytes exactly as they are, seen as lines. A line leaves out its LF or CRLF, and the
// first leaves out a byte-order mark.
class Content {
 public:
  explicit Content(std::string bytes = {}, Language language = Language::plain);

  const std::string& bytes() const { return lines_.text(); }
  std::string_view bytes(Range range) const;
  Language language() const { return language_; }

  int line_count() const { return lines_.count(); }
  int line_at(size_t offset) const { return lines_.line_at(offset); }
  Range line_range(int line) const;
  std::string_view line(int line) const { return bytes(line_range(line)); }
  // With their line ends.
  Range whole_lines(LineSpan span) const;
  // The spaces and tabs that a line starts with.
  std::string_view indentation(int line) const;

  // How this line ends or, for the last one, the line before it.
  std::string_view line_end(int line) const;
  bool has_mixed_line_ends() const { return crlf_count_ > 0 && crlf_count_ < line_count() - 1; }
  bool has_byte_order_mark() const { return bytes().starts_with("\xEF\xBB\xBF"); }

  // The nearest place at or before `offset` where a cursor can be, or else the first such place.
  size_t snapped(size_t offset) const;
  int column_at(size_t offset) const;

  // With offsets from the line's start. An edit costs a new scan only from its line to this one.
  std::vector<Token> tokens(int line) const;
  bool is_comment_or_string(size_t offset) const;

  LineSpan lines_touched(const Change& change) const;
  void apply(const Change& change);

 private:
  bool ends_in_crlf(int line) const;
  int count_crlf(LineSpan span) const;
  Unclosed scan(int line, std::vector<Token>& tokens) const;

  Lines lines_;
  Language language_;
  int crlf_count_ = 0;
  // At the start of each line, for as far down as anyone has looked since the last edit.
  mutable std::vector<Unclosed> unclosed_{Unclosed::nothing};
};

// Whether one of a line's tokens makes this byte of it a comment or a string.
bool is_prose(const std::vector<Token>& tokens, size_t offset);

}  // namespace kernelpad::gui::editing
