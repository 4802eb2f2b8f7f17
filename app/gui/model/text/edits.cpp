#include "model/text/edits.h"

#include "model/text/brackets.h"
#include "model/text/characters.h"
#include "model/text/indentation.h"

namespace kernelpad::gui::editing {
namespace {

// From the start of its line to `offset`.
Range line_before(const Content& content, size_t offset) {
  return {content.line_range(content.line_at(offset)).begin, offset};
}

// The selected lines that have anything on them; or all of them, if none has.
std::vector<int> lines_to_comment(const Text& text) {
  const LineSpan span = selected_lines(text);
  std::vector<int> all;
  std::vector<int> filled;
  for (int line = span.first; line <= span.last; ++line) {
    all.push_back(line);
    if (text.content().indentation(line).size() < text.content().line(line).size()) {
      filled.push_back(line);
    }
  }
  return filled.empty() ? all : filled;
}

// Without the last one's line end.
Range inner_range(const Content& content, LineSpan span) {
  return {content.line_range(span.first).begin, content.line_range(span.last).end};
}

Selection moved_by(Selection selection, size_t distance) {
  return {selection.anchor + distance, selection.cursor + distance};
}

}  // namespace

void type(Text& text, std::string_view character) {
  const Content& content = text.content();
  const Range range = text.selection().range();
  const Range before = line_before(content, range.begin);
  const bool starts_line = std::ranges::all_of(content.bytes(before), is_blank);
  if (character == " " && !starts_line && !is_blank(content.bytes()[range.begin - 1])) {
    text.end_step();
  }
  if (starts_line && !before.empty() && (character == "}" || character == "]") &&
      !content.is_comment_or_string(before.begin)) {
    if (const auto blanks = indentation_for_closing(content, range.begin, character[0])) {
      text.replace({before.begin, range.end}, *blanks + character[0], Stroke::typing);
      return;
    }
  }
  text.replace(range, std::string(character), Stroke::typing);
}

void erase(Text& text, Motion motion) {
  if (!text.selection().empty()) {
    text.replace(text.selection().range(), "");
    return;
  }
  const Content& content = text.content();
  size_t reached = destination(content, text.cursor(), motion);
  const std::string_view before = content.bytes(line_before(content, text.cursor()));
  if (motion == Motion::left && !before.empty() &&
      before.find_first_not_of(' ') == std::string_view::npos) {
    reached -= (before.size() - 1) % indent_unit(content).size();
  }
  text.replace(Selection{text.cursor(), reached}.range(), "", Stroke::erasing);
}

Range range_to_copy(const Text& text) {
  return text.selection().empty() ? unit_at(text.content(), text.cursor(), Unit::line)
                                  : text.selection().range();
}

void paste(Text& text, std::string_view pasted) {
  const Range range = text.selection().range();
  const std::string_view line_end = text.content().line_end(text.content().line_at(range.begin));
  std::string inserted;
  for (size_t at = 0; at < pasted.size(); ++at) {
    if (pasted[at] == '\n') {
      inserted += line_end;
    } else if (!pasted.substr(at).starts_with("\r\n")) {
      inserted += pasted[at];
    }
  }
  text.replace(range, std::move(inserted));
}

void toggle_comment(Text& text) {
  const Content& content = text.content();
  const std::string sign = content.language() == Language::toml ? "#" : "//";
  const std::vector<int> lines = lines_to_comment(text);
  bool commented = true;
  size_t margin = std::string::npos;
  for (const int line : lines) {
    const size_t blanks = content.indentation(line).size();
    commented = commented && content.line(line).substr(blanks).starts_with(sign);
    margin = std::min(margin, blanks);
  }
  Change change;
  for (const int line : lines) {
    const size_t start = content.line_range(line).begin;
    if (commented) {
      const size_t begin = start + content.indentation(line).size();
      const size_t end = begin + sign.size();
      change.push_back({{begin, content.bytes()[end] == ' ' ? end + 1 : end}, ""});
    } else {
      change.push_back({{start + margin, start + margin}, sign + ' '});
    }
  }
  text.edit(change);
}

void duplicate_lines(Text& text) {
  const LineSpan span = selected_lines(text);
  const Range range = inner_range(text.content(), span);
  std::string copy(text.content().line_end(span.last));
  copy += text.content().bytes(range);
  text.edit({{{range.end, range.end}, copy}}, Stroke::single,
            moved_by(text.selection(), copy.size()));
}

void delete_lines(Text& text) {
  const LineSpan span = selected_lines(text);
  Range range = text.content().whole_lines(span);
  if (span.last + 1 == text.content().line_count()) {
    range.begin = destination(text.content(), range.begin, Motion::left);
  }
  text.replace(range, "");
}

void move_lines(Text& text, bool down) {
  const Content& content = text.content();
  const LineSpan span = selected_lines(text);
  const int other = down ? span.last + 1 : span.first - 1;
  if (other < 0 || other == content.line_count()) {
    return;
  }
  // The neighbour hops over the lines, so that their marks stay on them.
  const Range lines = inner_range(content, span);
  const Range neighbour = content.line_range(other);
  const std::string words(content.bytes(neighbour));
  const std::string line_end(content.line_end(down ? span.last : other));
  const size_t distance = words.size() + line_end.size();
  if (down) {
    text.edit({{{lines.begin, lines.begin}, words + line_end}, {{lines.end, neighbour.end}, ""}},
              Stroke::single, moved_by(text.selection(), distance));
  } else {
    text.edit({{{neighbour.begin, lines.begin}, ""}, {{lines.end, lines.end}, line_end + words}},
              Stroke::single, moved_by(text.selection(), -distance));
  }
}

void select_match(Text& text, bool forward) {
  const Range range = text.selection().range();
  if (const auto match =
          forward ? text.search().next(range.end) : text.search().previous(range.begin)) {
    text.select({match->begin, match->end});
  }
}

void replace_match(Text& text, const std::string& replacement) {
  if (text.search().index_of(text.selection().range())) {
    text.replace(text.selection().range(), replacement);
  }
  select_match(text, true);
}

size_t replace_all(Text& text, const std::string& replacement) {
  Change change;
  for (const Range match : text.search().matches()) {
    change.push_back({match, replacement});
  }
  text.edit(change);
  return change.size();
}

void jump_to_partner(Text& text) {
  const std::optional<size_t> bracket = bracket_beside(text.content(), text.cursor());
  if (const auto partner = bracket ? partner_of(text.content(), *bracket) : std::nullopt) {
    text.place_cursor(*partner);
  }
}

}  // namespace kernelpad::gui::editing
