#include "model/shell/fuzzy.h"

#include <algorithm>
#include <cctype>
#include <functional>
#include <sstream>

#include "support/text.h"

namespace kernelpad::gui {
namespace {

constexpr int run_bonus = 12;
constexpr int word_bonus = 10;
constexpr int first_letter_bonus = 4;
constexpr int no_fit = -1'000'000;

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

int place_bonus(std::string_view text, size_t at) {
  if (at == 0) {
    return word_bonus + first_letter_bonus;
  }
  return std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0 ? word_bonus : 0;
}

bool has_every_word(std::string_view query, const Searchable& candidate) {
  const std::string lower = lower_case(candidate.name + ' ' + candidate.more);
  std::istringstream words(lower_case(query));
  for (std::string word; words >> word;) {
    if (lower.find(word) == std::string::npos) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<int> fuzzy_score(std::string_view query, std::string_view text) {
  std::string letters = lower_case(query);
  std::erase(letters, ' ');
  const std::string lower = lower_case(text);

  // ending[n] is the best score of the letters so far, with the last of them at lower[n - 1].
  std::vector<int> ending(lower.size() + 1, no_fit);
  ending[0] = 0;
  for (const char letter : letters) {
    std::vector<int> next(ending.size(), no_fit);
    int after_gap = no_fit;
    for (size_t at = 0; at < lower.size(); ++at) {
      if (lower[at] == letter) {
        next[at + 1] = std::max(after_gap, ending[at] + run_bonus) + place_bonus(lower, at);
      }
      after_gap = std::max(after_gap, ending[at]);
    }
    ending = std::move(next);
  }
  const int best = std::ranges::max(ending);
  return best >= 0 ? std::optional(best) : std::nullopt;
}

std::vector<size_t> search(std::string_view query, const std::vector<Searchable>& candidates) {
  std::vector<size_t> found;
  std::vector<std::pair<int, int>> ranks(candidates.size());
  for (size_t index = 0; index < candidates.size(); ++index) {
    const std::string& name = candidates[index].name;
    const std::optional<int> score = fuzzy_score(query, name);
    if (score || has_every_word(query, candidates[index])) {
      found.push_back(index);
      ranks[index] = {score.value_or(run_bonus), -static_cast<int>(name.size())};
    }
  }
  if (!trimmed(query).empty()) {
    std::ranges::stable_sort(found, std::greater(), [&](size_t index) { return ranks[index]; });
  }
  return found;
}

}  // namespace kernelpad::gui
