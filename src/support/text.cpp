#include "support/text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

#include <fmt/format.h>

namespace kernelpad {
namespace {

// Insertions, deletions, replacements and swaps of neighbours each count as one slip.
size_t slips(std::string_view from, std::string_view to) {
  std::vector<size_t> older(to.size() + 1);
  std::vector<size_t> previous(to.size() + 1);
  std::vector<size_t> current(to.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    older.swap(previous);
    previous.swap(current);
    current[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      const size_t replace = previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, replace});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        current[j] = std::min(current[j], older[j - 2] + 1);
      }
    }
  }
  return current.back();
}

}  // namespace

std::string grouped(int64_t value) {
  const auto magnitude = static_cast<uint64_t>(value);
  return value < 0 ? "-" + grouped(0 - magnitude) : grouped(magnitude);
}

std::string grouped(uint64_t value) {
  return fmt::format("{}", fmt::group_digits(value));
}

std::string counted(uint64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) {
    return fmt::format("1 {}", noun);
  }
  return plural.empty() ? fmt::format("{} {}s", grouped(count), noun)
                        : fmt::format("{} {}", grouped(count), plural);
}

std::string byte_size(uint64_t bytes) {
  constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto amount = static_cast<double>(bytes);
  size_t unit = 0;
  while (amount >= 1024) {
    amount /= 1024;
    ++unit;
  }
  return fmt::format("{:.{}g} {}", amount, amount < 999 ? 3 : 4, units.at(unit));
}

std::string duration(double milliseconds) {
  if (milliseconds < 0.9995) {
    return fmt::format("{:.3g} µs", milliseconds * 1000);
  }
  if (milliseconds < 999.5) {
    return fmt::format("{:.3g} ms", milliseconds);
  }
  return fmt::format("{:.1f} s", milliseconds / 1000);
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  std::string text;
  for (size_t index = 0; index < items.size(); ++index) {
    if (index > 0) {
      text += index + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    }
    text += items[index];
  }
  return text;
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  const auto best = std::ranges::min_element(
      candidates, {}, [&](const std::string& candidate) { return slips(word, candidate); });
  return best == candidates.end() ? "" : *best;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string best = nearest(word, candidates);
  const bool likely = !best.empty() && slips(word, best) <= (word.size() + 1) / 3;
  return likely ? fmt::format("; did you mean '{}'?", best) : "";
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view first_line(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  return line != text && line.ends_with(':') ? line.substr(0, line.size() - 1) : line;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    std::string_view line = text.substr(0, end);
    if (line.ends_with('\r')) {
      line.remove_suffix(1);
    }
    lines.push_back(line);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

bool is_identifier_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
         std::ranges::all_of(text, is_identifier_character);
}

}  // namespace kernelpad
