#include "model/text/content.h"

#include <algorithm>

#include "model/text/characters.h"

namespace kernelpad::gui::editing {

Content::Content(std::string bytes, Language language)
    : lines_(std::move(bytes)),
      language_(language),
      crlf_count_(count_crlf({0, line_count() - 1})) {}

std::string_view Content::bytes(Range range) const {
  return std::string_view(bytes()).substr(range.begin, range.size());
}

Range Content::line_range(int line) const {
  const size_t start = lines_.start(line);
  return {line == 0 && has_byte_order_mark() ? 3 : start,
          start + lines_[line].size() - (ends_in_crlf(line) ? 1 : 0)};
}

Range Content::whole_lines(LineSpan span) const {
  return {line_range(span.first).begin,
          span.last + 1 < line_count() ? lines_.start(span.last + 1) : bytes().size()};
}

std::string_view Content::indentation(int line) const {
  const std::string_view all = this->line(line);
  return {all.begin(), std::ranges::find_if_not(all, is_blank)};
}

std::string_view Content::line_end(int line) const {
  const int ended = std::min(line, line_count() - 2);
  return ended >= 0 && ends_in_crlf(ended) ? "\r\n" : "\n";
}

size_t Content::snapped(size_t offset) const {
  const Range range = line_range(line_at(offset));
  return range.begin + character_start(bytes(range), std::max(offset, range.begin) - range.begin);
}

int Content::column_at(size_t offset) const {
  const Range range = line_range(line_at(offset));
  return column_of(bytes(range), offset - range.begin);
}

std::vector<Token> Content::tokens(int line) const {
  std::vector<Token> found;
  for (int next = std::min(static_cast<int>(unclosed_.size()) - 1, line); next <= line; ++next) {
    found.clear();
    const Unclosed after = scan(next, found);
    if (next + 1 == static_cast<int>(unclosed_.size())) {
      unclosed_.push_back(after);
    }
  }
  return found;
}

bool Content::is_comment_or_string(size_t offset) const {
  const int line = line_at(offset);
  return is_prose(tokens(line), offset - line_range(line).begin);
}

LineSpan Content::lines_touched(const Change& change) const {
  return {line_at(change.front().range.begin), line_at(change.back().range.end)};
}

void Content::apply(const Change& change) {
  const LineSpan touched = lines_touched(change);
  const int lines_below = line_count() - touched.last;
  crlf_count_ -= count_crlf(touched);
  if (change.size() == 1) {
    lines_.replace(change[0].range.begin, change[0].range.size(), change[0].inserted);
  } else {
    lines_ = Lines(changed(bytes(), change));
  }
  crlf_count_ += count_crlf({touched.first, line_count() - lines_below});
  unclosed_.resize(std::min<size_t>(unclosed_.size(), touched.first + 1));
}

bool Content::ends_in_crlf(int line) const {
  return line + 1 < line_count() && lines_[line].ends_with('\r');
}

int Content::count_crlf(LineSpan span) const {
  int count = 0;
  for (int line = span.first; line <= span.last; ++line) {
    count += ends_in_crlf(line) ? 1 : 0;
  }
  return count;
}

Unclosed Content::scan(int line, std::vector<Token>& tokens) const {
  const std::string_view all = this->line(line);
  return all.size() > longest_code_line ? unclosed_[line]
                                        : scan_line(all, language_, unclosed_[line], tokens);
}

bool is_prose(const std::vector<Token>& tokens, size_t offset) {
  const auto token = std::ranges::upper_bound(tokens, offset, {}, &Token::end);
  return token != tokens.end() && token->begin <= offset &&
         (token->kind == TokenKind::comment || token->kind == TokenKind::string);
}

}  // namespace kernelpad::gui::editing
