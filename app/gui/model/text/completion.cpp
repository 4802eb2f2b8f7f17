#include "model/text/completion.h"

#include "model/text/characters.h"
#include "model/text/vocabulary.h"

namespace kernelpad::gui::editing {
namespace {

constexpr size_t most_suggestions = 50;

Range word_before(const Text& text) {
  const size_t start = text.content().line_range(text.cursor_line()).begin;
  size_t begin = text.cursor();
  while (begin > start && is_word_byte(text.bytes()[begin - 1])) {
    --begin;
  }
  return {begin, text.cursor()};
}

// The word that is being typed is one of its own occurrences.
bool is_known(const Text& text, std::string_view word) {
  const auto own = text.names().find(word);
  return (own != text.names().end() && own->second > 1) ||
         std::ranges::count(vocabulary(text.content().language()), word, &Word::name) > 0;
}

bool is_welcome(const Text& text, Range word) {
  return text.content().language() == Language::cuda && word.size() >= 2 &&
         !is_word_byte(text.bytes()[word.end]) &&
         !text.content().is_comment_or_string(word.begin) &&
         !is_known(text, text.content().bytes(word));
}

// In any case, and with or without a built-in's underscores: "sync" finds __syncthreads.
bool starts_loosely(std::string_view name, std::string_view typed) {
  if (name.starts_with("__") && !typed.starts_with('_')) {
    name.remove_prefix(2);
  }
  return std::ranges::equal(name.substr(0, typed.size()), typed, {}, folded, folded);
}

// The file's own names, then the language's, then those that fit only loosely.
std::vector<Suggestion> suggestions_for(const Text& text, std::string_view typed) {
  const std::span<const Word> words = vocabulary(text.content().language());
  std::vector<Suggestion> found;
  for (auto own = text.names().upper_bound(typed);
       own != text.names().end() && own->first.starts_with(typed) &&
       found.size() < most_suggestions;
       ++own) {
    const auto word = std::ranges::find(words, own->first, &Word::name);
    found.push_back({own->first, word != words.end() ? word->remark : "in this file"});
  }
  for (const bool exact : {true, false}) {
    for (const Word& word : words) {
      const bool fits = exact ? word.name.starts_with(typed) : starts_loosely(word.name, typed);
      if (fits && found.size() < 2 * most_suggestions &&
          std::ranges::count(found, word.name, &Suggestion::name) == 0) {
        found.push_back({std::string(word.name), word.remark});
      }
    }
  }
  return found;
}

}  // namespace

void Completion::choose_next(int step) {
  const auto count = static_cast<int>(suggestions.size());
  chosen = (chosen + step + count) % count;
  engaged = true;
}

Completion complete(const Text& text, bool asked) {
  const Range word = word_before(text);
  if (!text.selection().empty() || (!asked && !is_welcome(text, word))) {
    return {};
  }
  return {word, suggestions_for(text, text.content().bytes(word)), 0, asked};
}

void accept(Text& text, const Completion& completion) {
  text.replace(completion.word, completion.suggestions[completion.chosen].name);
}

}  // namespace kernelpad::gui::editing
