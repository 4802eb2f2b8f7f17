#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/text/content.h"

namespace kernelpad::gui::editing {

struct Query {
  std::string words;        // within one line
  bool match_case = false;  // only ASCII letters have a case here
  bool whole_word = false;

  bool operator==(const Query&) const = default;
};

// Every match of a query, in order and not overlapping.
class Search {
 public:
  Search() = default;
  Search(Query query, const Content& content);

  const Query& query() const { return query_; }
  const std::vector<Range>& matches() const { return matches_; }
  std::span<const Range> matches_in(Range range) const;
  // From 0, if the range is exactly a match.
  std::optional<size_t> index_of(Range range) const;

  // The first that begins at or after `offset`, and the last that begins before it. Both wrap.
  std::optional<Range> next(size_t offset) const;
  std::optional<Range> previous(size_t offset) const;

  // After the whole lines in `before` have become those in `after`.
  void update(const Content& content, Range before, Range after);

 private:
  std::vector<Range> find_in(const Content& content, Range range) const;

  Query query_;
  std::vector<Range> matches_;
};

char folded(char byte);

}  // namespace kernelpad::gui::editing
