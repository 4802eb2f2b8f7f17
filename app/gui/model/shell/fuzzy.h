#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpad::gui {

// How well the query's letters, in order and in any case, fit the text. Runs of letters and the
// starts of words count most. None if some letter is not there.
std::optional<int> fuzzy_score(std::string_view query, std::string_view text);

// Something to search for.
struct Searchable {
  std::string name;
  std::string more;  // its words must be typed without gaps, and count for less than the name's
};

// The indices of those that fit, the best first. With no query, all of them in their order.
std::vector<size_t> search(std::string_view query, const std::vector<Searchable>& candidates);

}  // namespace kernelpad::gui
