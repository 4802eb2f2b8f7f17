#include "experiment/patch_outline.h"

#include <algorithm>

namespace kernelpad::patch {
namespace {

size_t text_begin(const std::string& text) {
  return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

// Walks text that the parser has accepted, and so checks nothing.
class Scanner {
 public:
  explicit Scanner(const std::string& text) : text_(text), at_(text_begin(text)) {}

  std::vector<Place> scan() {
    places_.push_back({.begin = at_, .end = at_});
    size_t section = 0;
    for (skip_filler(); at_ < text_.size(); skip_filler()) {
      if (text_[at_] == '[') {
        section = places_.size();
        scan_header();
      } else {
        scan_pair(section);
      }
    }
    return std::move(places_);
  }

 private:
  void skip_to(size_t position) { at_ = std::min(position, text_.size()); }
  void skip_any(const char* characters) { skip_to(text_.find_first_not_of(characters, at_)); }

  void skip_filler() {
    for (skip_any(" \t\r\n"); text_[at_] == '#'; skip_any(" \t\r\n")) {
      const size_t begin = at_;
      skip_to(text_.find_first_of("\r\n", at_));
      comments_.push_back({begin, at_});
    }
  }

  bool at_string() const { return text_[at_] == '"' || text_[at_] == '\''; }

  void skip_string() {
    const char quote = text_[at_];
    const size_t width = text_.compare(at_, 3, std::string(3, quote)) == 0 ? 3 : 1;
    const std::string delimiter(width, quote);
    at_ += width;
    while (text_.compare(at_, width, delimiter) != 0) {
      at_ += quote == '"' && text_[at_] == '\\' ? 2 : 1;
    }
    // A multi-line string may end with quotes of its own.
    skip_to(text_.find_first_not_of(quote, at_));
  }

  void scan_key(Place& place) {
    skip_any(" \t");
    const size_t begin = at_;
    place.path.emplace_back(scan_word());
    place.keys[place.path.size() - 1] = {begin, at_};
  }

  std::string scan_word() {
    const size_t begin = at_;
    if (!at_string()) {
      skip_to(text_.find_first_of(" \t.=]", at_));
      return text_.substr(begin, at_ - begin);
    }
    skip_string();
    return parse_toml(text_.substr(begin, at_ - begin) + " = 0", "").children.front().key;
  }

  // Moves past the dot if there is one.
  bool key_goes_on() {
    skip_any(" \t");
    const bool dotted = text_[at_] == '.';
    at_ += dotted ? 1 : 0;
    return dotted;
  }

  // How many [[path]] tables there have been.
  int tables_named(const Path& path) const {
    int count = 0;
    for (const Place& place : places_) {
      count += static_cast<int>(place.form == Place::Form::header && place.path == path / count);
    }
    return count;
  }

  void scan_header() {
    Place header{.begin = at_};
    const bool repeats = text_[at_ + 1] == '[';
    at_ += repeats ? 2 : 1;
    scan_key(header);
    while (key_goes_on()) {
      if (const int count = tables_named(header.path); count > 0) {
        header.path.emplace_back(count - 1);
      }
      scan_key(header);
    }
    if (repeats) {
      header.path.emplace_back(tables_named(header.path));
    }
    at_ += repeats ? 2 : 1;
    header.end = at_;
    places_.push_back(header);
  }

  void scan_pair(size_t parent) {
    Place pair{Place::Form::pair, places_[parent].path, parent, at_};
    do {
      scan_key(pair);
    } while (key_goes_on());
    skip_any("= \t");
    scan_value(pair);
  }

  void scan_value(const Place& place) {
    const size_t self = places_.size();
    places_.push_back(place);
    places_[self].value = at_;
    if (at_string()) {
      skip_string();
    } else if (text_[at_] == '[' || text_[at_] == '{') {
      const auto earlier = std::ssize(comments_);
      scan_members(self);
      places_[self].comments.assign(comments_.begin() + earlier, comments_.end());
    } else {
      skip_to(text_.find_first_of(" \t\r\n,]}#", at_));
    }
    places_[self].end = at_;
  }

  void scan_members(size_t parent) {
    const bool is_list = text_[at_++] == '[';
    int count = 0;
    for (skip_filler(); text_[at_] != (is_list ? ']' : '}'); skip_filler()) {
      const size_t member = places_.size();
      if (is_list) {
        scan_value({Place::Form::item, places_[parent].path / count++, parent, at_});
      } else {
        scan_pair(parent);
      }
      skip_filler();
      if (text_[at_] == ',') {
        places_[member].comma = at_++;
      }
    }
    ++at_;
  }

  const std::string& text_;
  size_t at_;
  std::vector<Place> places_;
  std::vector<Span> comments_;
};

}  // namespace

std::vector<Place> outline(const std::string& text) {
  parse_toml(text, "");
  return Scanner(text).scan();
}

size_t line_begin(const std::string& text, size_t at) {
  const size_t found = std::string_view(text).substr(0, at).rfind('\n');
  return found == std::string::npos ? text_begin(text) : found + 1;
}

size_t next_line(const std::string& text, size_t at) {
  const size_t found = text.find('\n', at);
  return found == std::string::npos ? text.size() : found + 1;
}

}  // namespace kernelpad::patch
