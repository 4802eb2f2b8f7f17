#include "model/text/marks.h"

#include <algorithm>

#include "model/text/characters.h"

namespace kernelpad::gui::editing {
namespace {

Range extent_at(const Content& content, size_t offset) {
  const int index = content.line_at(offset);
  const size_t start = content.line_range(index).begin;
  const std::string_view line = content.line(index);
  const size_t at = offset - start;
  if (at == line.size()) {
    return {line.empty() ? offset : start + step_left(line, at), offset};
  }
  for (const Token& token : content.tokens(index)) {
    if (token.begin == at) {
      return {offset, start + token.end};
    }
  }
  const size_t end = std::find_if_not(line.begin() + at, line.end(), is_word_byte) - line.begin();
  return {offset, start + std::max(end, step_right(line, at))};
}

}  // namespace

size_t offset_of(const Content& content, const Location& where) {
  const int line = std::clamp(where.line, 1, content.line_count()) - 1;
  const Range range = content.line_range(line);
  const size_t column = where.column > 0 ? where.column - 1 : content.indentation(line).size();
  return content.snapped(std::min(range.begin + column, range.end));
}

Mark mark_of(const Content& content, const Diagnostic& problem) {
  const size_t offset = offset_of(content, problem.where);
  const Range range = problem.where.column > 0
                          ? extent_at(content, offset)
                          : Range{offset, content.line_range(content.line_at(offset)).end};
  return {range, problem.severity, problem.message};
}

void follow(std::vector<Mark>& marks, const Change& change) {
  std::erase_if(marks, [&](const Mark& mark) {
    return std::ranges::any_of(change, [&](const Edit& edit) {
      return !edit.range.empty() && edit.range.begin <= mark.range.begin &&
             edit.range.end >= mark.range.end;
    });
  });
  for (Mark& mark : marks) {
    const size_t begin = followed(mark.range.begin, change, Side::after);
    mark.range = {begin, std::max(begin, followed(mark.range.end, change, Side::before))};
  }
}

}  // namespace kernelpad::gui::editing
