#include "model/text/search.h"

#include <algorithm>

#include "model/text/characters.h"

namespace kernelpad::gui::editing {
namespace {

bool splits_word(std::string_view text, size_t offset) {
  return offset > 0 && offset < text.size() && is_word_byte(text[offset - 1]) &&
         is_word_byte(text[offset]);
}

}  // namespace

char folded(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte | ' ') : byte;
}

Search::Search(Query query, const Content& content)
    : query_(std::move(query)),
      matches_(find_in(content, content.whole_lines({0, content.line_count() - 1}))) {}

std::span<const Range> Search::matches_in(Range range) const {
  const auto first = std::ranges::upper_bound(matches_, range.begin, {}, &Range::end);
  return {first, std::ranges::lower_bound(first, matches_.end(), range.end, {}, &Range::begin)};
}

std::optional<size_t> Search::index_of(Range range) const {
  const auto found = std::ranges::lower_bound(matches_, range.begin, {}, &Range::begin);
  if (found == matches_.end() || *found != range) {
    return std::nullopt;
  }
  return found - matches_.begin();
}

std::optional<Range> Search::next(size_t offset) const {
  if (matches_.empty()) {
    return std::nullopt;
  }
  const auto found = std::ranges::lower_bound(matches_, offset, {}, &Range::begin);
  return found == matches_.end() ? matches_.front() : *found;
}

std::optional<Range> Search::previous(size_t offset) const {
  if (matches_.empty()) {
    return std::nullopt;
  }
  const auto found = std::ranges::lower_bound(matches_, offset, {}, &Range::begin);
  return found == matches_.begin() ? matches_.back() : *(found - 1);
}

void Search::update(const Content& content, Range before, Range after) {
  const std::span<const Range> old = matches_in(before);
  const auto first = matches_.begin() + (old.data() - matches_.data());
  const auto later = matches_.erase(first, first + std::ssize(old));
  const size_t growth = after.end - before.end;
  for (Range& match : std::span(later, matches_.end())) {
    match = {match.begin + growth, match.end + growth};
  }
  const std::vector<Range> found = find_in(content, after);
  matches_.insert(later, found.begin(), found.end());
}

std::vector<Range> Search::find_in(const Content& content, Range range) const {
  if (query_.words.empty()) {
    return {};
  }
  std::string text(content.bytes(range));
  std::string words = query_.words;
  if (!query_.match_case) {
    std::ranges::transform(text, text.begin(), folded);
    std::ranges::transform(words, words.begin(), folded);
  }
  std::vector<Range> found;
  for (size_t at = text.find(words); at != std::string::npos;) {
    const size_t end = at + words.size();
    const bool fits = !query_.whole_word || (!splits_word(text, at) && !splits_word(text, end));
    if (fits) {
      found.push_back({range.begin + at, range.begin + end});
    }
    at = text.find(words, fits ? end : at + 1);
  }
  return found;
}

}  // namespace kernelpad::gui::editing
