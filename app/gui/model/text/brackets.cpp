#include "model/text/brackets.h"

#include <algorithm>

namespace kernelpad::gui::editing {
namespace {

constexpr std::string_view pairs = "()[]{}";

// Finds what pairs with a bracket that stands just outside `range`: before it if it opens, and
// after it if it closes.
std::optional<size_t> find_partner(const Content& content, Range range, char bracket) {
  const std::string& bytes = content.bytes();
  const bool forward = is_opening(bracket);
  const char wanted = opposite_of(bracket);
  Range line;
  std::vector<Token> tokens;
  int depth = 1;
  for (size_t step = 0; step < range.size(); ++step) {
    const size_t at = forward ? range.begin + step : range.end - 1 - step;
    if (bytes[at] != bracket && bytes[at] != wanted) {
      continue;
    }
    if (at < line.begin || at >= line.end) {
      const int index = content.line_at(at);
      line = content.line_range(index);
      tokens = content.tokens(index);
    }
    if (!is_prose(tokens, at - line.begin)) {
      depth += bytes[at] == bracket ? 1 : -1;
    }
    if (depth == 0) {
      return at;
    }
  }
  return std::nullopt;
}

}  // namespace

char opposite_of(char bracket) {
  const size_t index = pairs.find(bracket);
  return index == std::string_view::npos ? '\0' : pairs[index ^ 1];
}

bool is_opening(char bracket) {
  return bracket == '(' || bracket == '[' || bracket == '{';
}

std::optional<size_t> partner_of(const Content& content, size_t offset, size_t reach) {
  const char bracket = content.bytes()[offset];
  const size_t next = offset + 1;
  const Range range = is_opening(bracket)
                          ? Range{next, next + std::min(reach, content.bytes().size() - next)}
                          : Range{offset - std::min(reach, offset), offset};
  return find_partner(content, range, bracket);
}

std::optional<size_t> opening_for(const Content& content, size_t offset, char closing) {
  return find_partner(content, {0, offset}, closing);
}

std::optional<size_t> bracket_beside(const Content& content, size_t cursor) {
  for (const size_t at : {cursor, cursor - 1}) {
    if (at < content.bytes().size() && opposite_of(content.bytes()[at]) != '\0' &&
        !content.is_comment_or_string(at)) {
      return at;
    }
  }
  return std::nullopt;
}

}  // namespace kernelpad::gui::editing
