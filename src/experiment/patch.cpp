#include "experiment/patch.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiment/patch_outline.h"
#include "support/text.h"

namespace kernelpad::patch {
namespace {

using Steps = std::span<const Step>;
using Form = Place::Form;
constexpr size_t nowhere = std::string::npos;

// A header names no indices, so they are left out.
std::string dotted(Steps steps) {
  std::vector<std::string> keys;
  for (const Step& step : steps) {
    if (!step.is_index()) {
      keys.push_back(key_of(step.key));
    }
  }
  return fmt::format("{}", fmt::join(keys, "."));
}

Error gap_in_list() {
  return Error("an item cannot be added to a list that lacks the items before it");
}

// `value` inside the tables and lists that `steps` lead through.
std::string nested(Steps steps, const std::string& value) {
  if (steps.empty()) {
    return value;
  }
  if (steps.front().index > 0) {
    throw gap_in_list();
  }
  const std::string inner = nested(steps.subspan(1), value);
  return steps.front().is_index() ? list_of({inner}) : table_of({{steps.front().key, inner}});
}

size_t shared_steps(Steps one, Steps other) {
  return std::ranges::mismatch(one, other).in1 - one.begin();
}

bool is_within(const Place& place, Steps path) {
  return shared_steps(place.path, path) == path.size();
}

// Makes one edit, after which its places are out of date.
class Patcher {
 public:
  explicit Patcher(const std::string& text) : text_(text), places_(outline(text)) {
    const size_t first = text.find('\n');
    newline_ = first != nowhere && first > 0 && text[first - 1] == '\r' ? "\r\n" : "\n";
  }

  std::string result() const {
    parse_toml(text_, "");
    return text_;
  }

  std::string with_line_ends(const std::string& value) const {
    return fmt::format("{}", fmt::join(split_lines(value), newline_));
  }

  template <typename Predicate>
  const Place* last(Predicate predicate) const {
    const auto found = std::find_if(places_.rbegin(), places_.rend(), predicate);
    return found == places_.rend() ? nullptr : &*found;
  }

  // The last of the lines, or members of an inline value, that together spell `path`.
  const Place* last_part(Steps path) const {
    return last([&](const Place& place) {
      const Place& parent = places_[place.parent];
      return is_within(place, path) && (parent.form == Form::header || !is_within(parent, path));
    });
  }

  void set(Steps path, const std::string& value) {
    const Place& holder = deepest_place(path);
    const Steps rest = path.subspan(holder.path.size());
    if (holder.form == Form::header) {
      add_to_section(holder, path, value);
    } else if (rest.empty() || text_[holder.value] != (rest.front().is_index() ? '[' : '{')) {
      const Comments comments = comments_in(holder);
      text_.replace(holder.value, holder.end - holder.value, nested(rest, value));
      text_.insert(comments.above, comments.lines);
    } else if (rest.front().is_index()) {
      const Place* previous = last_child(holder);
      if (rest.front().index != (previous != nullptr ? previous->path.back().index + 1 : 0)) {
        throw gap_in_list();
      }
      add_member(holder, nested(rest.subspan(1), value));
    } else {
      add_member(holder, pair_in(holder.path.size(), path, value));
    }
  }

  void erase(const Place& place) {
    const Comments comments = comments_in(place);
    if (places_[place.parent].form == Form::header) {
      erase_span(place.begin, place.end);
      if (place.form == Form::header) {
        close_gap(line_begin(place.begin));
      }
    } else if (place.comma != nowhere) {
      text_.erase(place.comma, 1);
      erase_span(place.begin, place.end);
    } else {
      erase_last_member(place);
    }
    text_.insert(comments.above, comments.lines);
  }

  // Adds lines as a paragraph after a place, or at the end of the text.
  void add_section(const Place* after, const std::vector<std::string>& lines) {
    const size_t at = after != nullptr ? next_line(after->end) : text_.size();
    const std::string_view before = std::string_view(text_).substr(0, at);
    const bool apart = at == places_.front().end || before.ends_with(newline_ + newline_);
    insert_line(at, fmt::format("{}{}", apart ? "" : newline_, fmt::join(lines, newline_)));
  }

 private:
  struct Comments {
    size_t above = 0;  // a place for them that an edit of the value does not move
    std::string lines;
  };

  Comments comments_in(const Place& place) const {
    const Place* pair = &place;
    while (places_[pair->parent].form != Form::header) {
      pair = &places_[pair->parent];
    }
    Comments comments = {place.comments.empty() ? 0 : line_begin(pair->begin)};
    for (const Span& comment : place.comments) {
      comments.lines += text_.substr(comment.begin, comment.end - comment.begin) + newline_;
    }
    return comments;
  }

  const Place& deepest_place(Steps path) const {
    const Place* deepest = &places_.front();
    for (const Place& place : places_) {
      if (shared_steps(place.path, path) == place.path.size() &&
          place.path.size() > deepest->path.size()) {
        deepest = &place;
      }
    }
    return *deepest;
  }

  // How many of the path's steps the text has already.
  size_t known_steps(Steps path) const {
    size_t known = 0;
    for (const Place& place : places_) {
      known = std::max(known, shared_steps(place.path, path));
    }
    return known;
  }

  const Place* last_child(const Place& parent) const {
    return last([&](const Place& place) {
      return place.form != Form::header && &places_[place.parent] == &parent;
    });
  }

  // "key = value" for a table that is `depth` steps along the path. A table that dotted keys have
  // begun can only go on in dotted keys.
  std::string pair_in(size_t depth, Steps path, const std::string& value) const {
    const size_t keys = known_steps(path) + 1;
    if (path[keys - 1].is_index()) {
      throw Error("a table has keys, and no numbered items");
    }
    return dotted(path.first(keys).subspan(depth)) + " = " + nested(path.subspan(keys), value);
  }

  void add_to_section(const Place& header, Steps path, const std::string& value) {
    const size_t depth = header.path.size();
    const Steps known = path.first(known_steps(path));
    const Place* sibling = last([&](const Place& place) {
      return place.form == Form::pair && &places_[place.parent] == &header &&
             is_within(place, known);
    });
    if (known.empty() && path.size() > 1 && !path[1].is_index()) {
      const std::string pair = dotted(path.subspan(1, 1)) + " = " + nested(path.subspan(2), value);
      add_section(before_repeated_tables(), {"[" + dotted(path.first(1)) + "]", pair});
    } else if (sibling != nullptr) {
      insert_line(next_line(sibling->end), indent(*sibling) + pair_in(depth, path, value));
    } else if (known.size() > depth) {
      // So far, the table is only implied by the headers of tables inside it.
      add_section(last_part(known),
                  {"[" + dotted(known) + "]", pair_in(known.size(), path, value)});
    } else {
      insert_line(depth == 0 ? after_opening_comments() : next_line(header.end),
                  pair_in(depth, path, value));
    }
  }

  // The last line ahead of the first [[table]], where a new [table] reads best.
  const Place* before_repeated_tables() const {
    const Place* previous = nullptr;
    for (const Place& place : std::span(places_).subspan(1)) {
      if (place.form == Form::header && place.path.back().is_index()) {
        return previous;
      }
      previous = places_[place.parent].form == Form::header ? &place : previous;
    }
    return nullptr;
  }

  size_t after_opening_comments() const {
    size_t at = places_.front().end;
    while (text_[at] == '#') {
      at = next_line(at);
    }
    return at;
  }

  void add_member(const Place& holder, const std::string& member) {
    const Place* previous = last_child(holder);
    if (previous == nullptr) {
      const bool is_table = text_[holder.value] == '{';
      const bool tight = text_[holder.value + 1] == '}';
      text_.insert(holder.value + 1, (is_table ? " " : "") + member + (tight ? " " : ""));
      return;
    }
    const bool has_comma = previous->comma != nowhere;
    const size_t below = next_line(has_comma ? previous->comma : previous->end);
    if (starts_line(previous->begin) && below < holder.end) {
      insert_line(below, indent(*previous) + member + (has_comma ? "," : ""));
      text_.insert(previous->end, has_comma ? "" : ",");
    } else {
      text_.insert(previous->end, ", " + member);
    }
  }

  void erase_last_member(const Place& place) {
    const Place* previous = last([&](const Place& other) {
      return other.parent == place.parent && other.begin < place.begin;
    });
    if (starts_line(place.begin)) {
      erase_span(place.begin, place.end);
    } else {
      const size_t begin = text_.find_last_not_of(" \t", place.begin - 1) + 1;
      text_.erase(begin, place.end - begin);
    }
    if (previous != nullptr) {
      text_.erase(previous->comma, 1);
    }
  }

  // Takes the blanks behind it too, and its line if nothing else is on it.
  void erase_span(size_t begin, size_t end) {
    end = std::min(text_.find_first_not_of(" \t", end), text_.size());
    if (starts_line(begin) && (end == text_.size() || text_[end] == '\r' || text_[end] == '\n')) {
      begin = line_begin(begin);
      end = next_line(end);
    }
    text_.erase(begin, end - begin);
  }

  // Removes the blank line that stood above a table, unless it still separates something.
  void close_gap(size_t at) {
    const std::string_view text = text_;
    if (text.substr(0, at).ends_with(newline_ + newline_) &&
        (at == text.size() || text.substr(at).starts_with(newline_))) {
      text_.erase(at - newline_.size(), newline_.size());
    }
  }

  void insert_line(size_t at, const std::string& line) {
    text_.insert(at, (line_begin(at) == at ? "" : newline_) + line + newline_);
  }

  size_t line_begin(size_t at) const { return patch::line_begin(text_, at); }
  size_t next_line(size_t at) const { return patch::next_line(text_, at); }

  bool starts_line(size_t at) const { return text_.find_first_not_of(" \t", line_begin(at)) == at; }

  std::string indent(const Place& place) const {
    const size_t begin = line_begin(place.begin);
    return text_.substr(begin, place.begin - begin);
  }

  std::string text_;
  std::vector<Place> places_;
  std::string newline_;
};

}  // namespace

std::string set(const std::string& text, const Path& path, const std::string& value) {
  Patcher patcher(text);
  const Place* part = patcher.last_part(path);
  if (part != nullptr && (part->form == Form::header || part->path != path)) {
    // A table that is spread over lines has no one span to replace.
    if (path.back().is_index()) {
      throw Error("a [[table]] cannot be replaced by a value");
    }
    return set(remove(text, path), path, value);
  }
  patcher.set(path, patcher.with_line_ends(value));
  return patcher.result();
}

std::string remove(const std::string& text, const Path& path) {
  Patcher patcher(text);
  const Place* part = patcher.last_part(path);
  if (part == nullptr) {
    return text;
  }
  // Once an item has gone, its index names the next one.
  const bool item_is_gone = part->path == path && path.back().is_index();
  patcher.erase(*part);
  return item_is_gone ? patcher.result() : remove(patcher.result(), path);
}

std::string append_table(const std::string& text, const std::string& name, const Members& members) {
  const Path path = {name};
  Patcher patcher(text);
  const Place* part = patcher.last_part(path);
  if (part != nullptr && part->form == Form::pair && part->path == path) {
    const auto count = static_cast<int>(parse_toml(text, "").find(name)->children.size());
    return set(text, path / count, table_of(members));
  }
  std::vector<std::string> lines = {"[[" + key_of(name) + "]]"};
  for (const auto& [key, value] : members) {
    lines.push_back(key_of(key) + " = " + value);
  }
  patcher.add_section(part, lines);
  return patcher.result();
}

}  // namespace kernelpad::patch
