// The edits that change a key or an order, and no value.
#include <algorithm>
#include <ranges>

#include "experiment/patch.h"
#include "experiment/patch_outline.h"
#include "support/text.h"

namespace kernelpad::patch {
namespace {

bool is_comment_line(const std::string& text, size_t begin) {
  return trimmed(std::string_view(text).substr(begin, next_line(text, begin) - begin))
      .starts_with('#');
}

// From the comments right above a header to the end of the table's last line, less its line end.
Span table_span(const std::string& text, const std::vector<Place>& places, const Place& header) {
  size_t previous_end = 0;
  size_t end = header.end;
  for (const Place& place : places) {
    if (is_within(place.path, header.path)) {
      end = std::max(end, place.end);
    } else if (place.end <= header.begin) {
      previous_end = std::max(previous_end, place.end);
    }
  }
  size_t begin = line_begin(text, header.begin);
  while (begin > next_line(text, previous_end) &&
         is_comment_line(text, line_begin(text, begin - 1))) {
    begin = line_begin(text, begin - 1);
  }
  return {begin, std::min(text.find_first_of("\r\n", end), text.size())};
}

Span item_span(const std::string& text, const std::vector<Place>& places, const Path& path) {
  const auto item = std::ranges::find(places, path, &Place::path);
  if (item == places.end()) {
    throw Error("there is no item to change places with");
  }
  return item->form == Place::Form::header ? table_span(text, places, *item)
                                           : Span{item->begin, item->end};
}

}  // namespace

std::string rename(const std::string& text, const Path& path, const std::string& key) {
  std::string result = text;
  const std::vector<Place> places = outline(text);
  for (const Place& place : std::views::reverse(places)) {
    const auto written = place.keys.find(path.size() - 1);
    if (written != place.keys.end() && is_within(place.path, path)) {
      const auto [begin, end] = written->second;
      result.replace(begin, end - begin, key_of(key));
    }
  }
  parse_toml(result, "");
  return result;
}

std::string swap_with_next(const std::string& text, const Path& path) {
  const std::vector<Place> places = outline(text);
  Path next = path;
  ++next.back().index;
  const Span first = item_span(text, places, path);
  const Span second = item_span(text, places, next);
  std::string result = text;
  result.replace(second.begin, second.end - second.begin, text, first.begin,
                 first.end - first.begin);
  result.replace(first.begin, first.end - first.begin, text, second.begin,
                 second.end - second.begin);
  parse_toml(result, "");
  return result;
}

}  // namespace kernelpad::patch
