#include "device/cpu/decode/modifiers.h"

#include <algorithm>

namespace kernelpad::cpu {
namespace {

// Removes the first word to which `meaning_of` gives a meaning, and returns that.
template <typename Meaning>
auto take_first(std::vector<std::string_view>& words, Meaning meaning_of)
    -> decltype(meaning_of("")) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (const auto meaning = meaning_of(*word)) {
      words.erase(word);
      return meaning;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view Modifiers::take_one_of(std::initializer_list<std::string_view> choices) {
  const auto if_chosen = [&](std::string_view word) {
    return std::ranges::count(choices, word) > 0 ? std::optional(word) : std::nullopt;
  };
  return take_first(left_, if_chosen).value_or("");
}

size_t Modifiers::take_vector_length() {
  const std::string_view vector = take_one_of({"v2", "v4"});
  return vector.empty() ? 1 : vector[1] - '0';
}

std::optional<ptx::Type> Modifiers::take_type() {
  return take_first(left_, ptx::type_named);
}

ptx::Space Modifiers::take_space() {
  return take_first(left_, ptx::space_named).value_or(ptx::Space::generic);
}

}  // namespace kernelpad::cpu
