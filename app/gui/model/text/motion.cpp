#include "model/text/motion.h"

#include <climits>

#include "model/text/characters.h"

namespace kernelpad::gui::editing {
namespace {

enum class Run { blanks, word, signs };

Run run_of(char byte) {
  if (is_blank(byte)) {
    return Run::blanks;
  }
  return is_word_byte(byte) ? Run::word : Run::signs;
}

size_t run_begin(std::string_view line, size_t at, Run run) {
  while (at > 0 && run_of(line[at - 1]) == run) {
    --at;
  }
  return at;
}

size_t run_end(std::string_view line, size_t at, Run run) {
  while (at < line.size() && run_of(line[at]) == run) {
    ++at;
  }
  return at;
}

size_t word_left(std::string_view line, size_t at) {
  at = run_begin(line, at, Run::blanks);
  return at > 0 ? run_begin(line, at, run_of(line[at - 1])) : at;
}

size_t word_right(std::string_view line, size_t at) {
  at = run_end(line, at, Run::blanks);
  return at < line.size() ? run_end(line, at, run_of(line[at])) : at;
}

}  // namespace

size_t destination(const Content& content, size_t offset, Motion motion) {
  const int index = content.line_at(offset);
  const Range range = content.line_range(index);
  const std::string_view line = content.bytes(range);
  const size_t at = offset - range.begin;
  switch (motion) {
    case Motion::left:
    case Motion::word_left:
      if (at == 0) {
        return index > 0 ? content.line_range(index - 1).end : offset;
      }
      return range.begin + (motion == Motion::left ? step_left(line, at) : word_left(line, at));
    case Motion::right:
    case Motion::word_right:
      if (at == line.size()) {
        return content.whole_lines({index, index}).end;
      }
      return range.begin + (motion == Motion::right ? step_right(line, at) : word_right(line, at));
    case Motion::home: {
      const size_t indented = content.indentation(index).size();
      return range.begin + (at == indented ? 0 : indented);
    }
    case Motion::end:
      return range.end;
    case Motion::top:
      return content.line_range(0).begin;
    case Motion::bottom:
      break;
  }
  return content.bytes().size();
}

void move(Text& text, Motion motion, bool extend) {
  const Selection old = text.selection();
  if (!extend && !old.empty() && (motion == Motion::left || motion == Motion::right)) {
    text.place_cursor(motion == Motion::left ? old.range().begin : old.range().end);
    return;
  }
  const size_t cursor = destination(text.content(), old.cursor, motion);
  text.select({extend ? old.anchor : cursor, cursor});
}

void move_by_lines(Text& text, int lines, bool extend) {
  const Content& content = text.content();
  const int goal = text.goal_column();
  const int line = std::clamp(text.cursor_line() + lines, 0, content.line_count() - 1);
  const size_t cursor =
      line != text.cursor_line()
          ? offset_near(content, line, goal)
          : destination(content, text.cursor(), lines < 0 ? Motion::top : Motion::bottom);
  text.select({extend ? text.selection().anchor : cursor, cursor}, goal);
}

size_t offset_near(const Content& content, int line, double column) {
  const Range range = content.line_range(line);
  const std::string_view bytes = content.bytes(range);
  const Place place = place_at(bytes, static_cast<int>(std::clamp<double>(column, 0, INT_MAX)));
  if (place.offset == bytes.size()) {
    return range.end;
  }
  const int cells = cells_of(character_at(bytes, place.offset), place.column);
  const bool past_middle = column - place.column > cells / 2.0;
  return range.begin + (past_middle ? step_right(bytes, place.offset) : place.offset);
}

Range unit_at(const Content& content, size_t offset, Unit unit) {
  const int index = content.line_at(offset);
  if (unit == Unit::line) {
    return content.whole_lines({index, index});
  }
  const Range range = content.line_range(index);
  if (unit == Unit::character || range.empty()) {
    return {offset, offset};
  }
  const std::string_view line = content.bytes(range);
  size_t at = offset - range.begin;
  if (at == line.size() || (at > 0 && is_word_byte(line[at - 1]))) {
    --at;
  }
  const Run run = run_of(line[at]);
  return {range.begin + run_begin(line, at, run), range.begin + run_end(line, at, run)};
}

void drag_selection(Text& text, Range origin, size_t offset, Unit unit) {
  const Range reached = unit_at(text.content(), offset, unit);
  if (reached.begin < origin.begin) {
    text.select({origin.end, reached.begin});
  } else {
    text.select({origin.begin, std::max(origin.end, reached.end)});
  }
}

void select_all(Text& text) {
  text.select({0, text.bytes().size()});
}

LineSpan selected_lines(const Text& text) {
  const Range range = text.selection().range();
  return {text.content().line_at(range.begin),
          text.content().line_at(range.empty() ? range.end : range.end - 1)};
}

}  // namespace kernelpad::gui::editing
