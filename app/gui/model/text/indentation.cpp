#include "model/text/indentation.h"

#include <array>
#include <functional>

#include "model/text/brackets.h"
#include "model/text/characters.h"
#include "model/text/motion.h"

namespace kernelpad::gui::editing {
namespace {

constexpr int lines_sampled = 1000;
constexpr size_t longest_statement = 4000;  // bytes

// The last byte of code before `offset` on its line that satisfies `wanted`.
template <typename Predicate>
std::optional<size_t> last_code(const Content& content, size_t offset, Predicate wanted) {
  const int line = content.line_at(offset);
  const size_t start = content.line_range(line).begin;
  const std::vector<Token> tokens = content.tokens(line);
  for (size_t at = offset; at > start; --at) {
    if (wanted(content.bytes()[at - 1]) && !is_prose(tokens, at - 1 - start)) {
      return at - 1;
    }
  }
  return std::nullopt;
}

// That of the line where the statement began, if a list of arguments closes before `offset`.
std::string statement_indentation(const Content& content, size_t offset) {
  const std::optional<size_t> closing =
      last_code(content, offset, [](char byte) { return byte == ')'; });
  const std::optional<size_t> opening =
      closing ? partner_of(content, *closing, longest_statement) : std::nullopt;
  return std::string(content.indentation(content.line_at(opening.value_or(offset))));
}

}  // namespace

std::string indent_unit(const Content& content) {
  std::array<int, 9> steps{};  // how often the indentation grows by so many spaces
  int tabs_over_spaces = 0;
  size_t previous = 0;
  for (int line = 0; line < std::min(content.line_count(), lines_sampled); ++line) {
    const std::string_view blanks = content.indentation(line);
    if (blanks.size() == content.line(line).size()) {
      continue;
    }
    tabs_over_spaces += blanks.starts_with('\t') ? 1 : 0;
    tabs_over_spaces -= blanks.starts_with("  ") ? 1 : 0;
    if (blanks.size() > previous + 1 && blanks.size() - previous < steps.size()) {
      ++steps[blanks.size() - previous];
    }
    previous = blanks.size();
  }
  if (tabs_over_spaces > 0) {
    return "\t";
  }
  std::string spaces(std::max_element(steps.begin() + 2, steps.end()) - steps.begin(), ' ');
  return spaces;
}

void break_line(Text& text) {
  const Content& content = text.content();
  Range range = text.selection().range();
  const int line = content.line_at(range.begin);
  const Range whole = content.line_range(line);
  const std::string line_end(content.line_end(line));
  const std::string_view blanks = content.indentation(line);
  text.end_step();
  if (range.begin <= whole.begin + blanks.size()) {
    // The line moves down as it is, and leaves no blanks behind.
    const std::string kept(blanks.substr(0, range.begin - whole.begin));
    text.replace({whole.begin, range.end}, line_end + kept, Stroke::typing);
    return;
  }
  while (is_blank(content.bytes()[range.end])) {
    ++range.end;
  }
  const std::string outer = line_end + statement_indentation(content, range.begin);
  const std::optional<size_t> last = last_code(content, range.begin, std::not_fn(is_blank));
  if (!last || !is_opening(content.bytes()[*last])) {
    text.replace(range, outer, Stroke::typing);
    return;
  }
  const std::string inner = outer + indent_unit(content);
  const bool closes = content.bytes()[range.end] == opposite_of(content.bytes()[*last]);
  const size_t cursor = range.begin + inner.size();
  text.edit({{range, closes ? inner + outer : inner}}, Stroke::typing, Selection{cursor, cursor});
}

std::optional<std::string> indentation_for_closing(const Content& content, size_t offset,
                                                   char closing) {
  const std::optional<size_t> opening = opening_for(content, offset, closing);
  return opening ? std::optional(statement_indentation(content, *opening)) : std::nullopt;
}

void press_tab(Text& text) {
  const Content& content = text.content();
  const Range range = text.selection().range();
  const int line = content.line_at(range.begin);
  if (line != content.line_at(range.end) || (!range.empty() && range == content.line_range(line))) {
    indent_lines(text);
    return;
  }
  const std::string unit = indent_unit(content);
  text.replace(range, unit.substr(content.column_at(range.begin) % unit.size()), Stroke::typing);
}

void indent_lines(Text& text) {
  const std::string unit = indent_unit(text.content());
  const LineSpan span = selected_lines(text);
  Change change;
  for (int line = span.first; line <= span.last; ++line) {
    const Range range = text.content().line_range(line);
    if (!range.empty() || span.first == span.last) {
      change.push_back({{range.begin, range.begin}, unit});
    }
  }
  text.edit(change);
}

void unindent_lines(Text& text) {
  const std::string unit = indent_unit(text.content());
  const size_t level = unit == "\t" ? tab_width : unit.size();
  const LineSpan span = selected_lines(text);
  Change change;
  for (int line = span.first; line <= span.last; ++line) {
    const std::string_view blanks = text.content().indentation(line).substr(0, level);
    const size_t tab = blanks.find('\t');
    const size_t begin = text.content().line_range(line).begin;
    change.push_back({{begin, begin + (tab != std::string::npos ? tab + 1 : blanks.size())}, ""});
  }
  text.edit(change);
}

}  // namespace kernelpad::gui::editing
