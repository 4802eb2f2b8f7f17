#include "model/text/names.h"

#include <algorithm>

#include "model/text/characters.h"

namespace kernelpad::gui::editing {
namespace {

void count_name(std::string_view name, int weight, Names& names) {
  const auto found = names.find(name);
  if (found == names.end()) {
    names.emplace(name, weight);
    return;
  }
  found->second += weight;
  if (found->second == 0) {
    names.erase(found);
  }
}

}  // namespace

void count_names(const Content& content, LineSpan span, int weight, Names& names) {
  std::vector<Token> tokens;
  for (int index = span.first; index <= span.last; ++index) {
    const std::string_view line = content.line(index);
    // Each line is read alone, so that an edit changes only its own lines' names. The middle of a
    // long comment is known by its star.
    if (line.size() > longest_code_line ||
        line.substr(content.indentation(index).size()).starts_with("* ")) {
      continue;
    }
    tokens.clear();
    scan_line(line, content.language(), Unclosed::nothing, tokens);
    for (auto at = line.begin(); at != line.end();) {
      const auto begin = std::find_if(at, line.end(), is_word_byte);
      at = std::find_if_not(begin, line.end(), is_word_byte);
      if (at - begin > 1 && !is_digit(*begin) && !is_prose(tokens, begin - line.begin())) {
        count_name({begin, at}, weight, names);
      }
    }
  }
}

}  // namespace kernelpad::gui::editing
