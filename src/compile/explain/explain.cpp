#include "compile/explain/explain.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compile/explain/glossary.h"

namespace kernelpad::compile {
namespace {

using Words = std::vector<std::string_view>;

Words split(std::string_view text, std::string_view separators) {
  Words words;
  for (size_t start = text.find_first_not_of(separators); start != text.npos;) {
    const size_t end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

bool has(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

std::string_view look_up(std::span<const glossary::Entry> table, std::string_view name,
                         std::string_view opcode = {}) {
  const auto found = std::ranges::find_if(table, [&](const glossary::Entry& entry) {
    return has(split(entry.names, " "), name) &&
           (entry.opcodes.empty() || has(split(entry.opcodes, " "), opcode));
  });
  return found != table.end() ? found->meaning : "";
}

// Takes the entry that accounts for the most of `parts`, and removes those that it accounts for.
std::string_view take_instruction(Words& parts) {
  std::string_view meaning;
  Words best;
  for (const glossary::Entry& entry : glossary::instructions()) {
    for (const std::string_view name : split(entry.names, " ")) {
      const Words wanted = split(name, ".");
      if (wanted[0] == parts[0] && wanted.size() > best.size() &&
          std::ranges::all_of(wanted, [&](std::string_view part) { return has(parts, part); })) {
        meaning = entry.meaning;
        best = wanted;
      }
    }
  }
  std::erase_if(parts, [&](std::string_view part) { return has(best, part); });
  return meaning;
}

// "16 × 8 × 16" for m16n8k16; empty for any other word.
std::string matrix_shape(std::string_view word) {
  const bool is_shape =
      word.starts_with('m') && word.find_first_not_of("mnk0123456789") == word.npos;
  return is_shape ? fmt::to_string(fmt::join(split(word, "mnk"), " × ")) : "";
}

std::vector<std::string> details_of(std::string_view opcode, const Words& modifiers) {
  std::vector<std::string> details;
  Words types;
  for (const std::string_view modifier : modifiers) {
    const std::string_view meaning = look_up(glossary::modifiers(), modifier, opcode);
    if (const std::string_view type = look_up(glossary::types(), modifier); !type.empty()) {
      types.push_back(type);
    } else if (std::string detail = meaning.empty() ? matrix_shape(modifier) : std::string(meaning);
               !detail.empty()) {
      details.push_back(std::move(detail));
    }
  }
  if (opcode == "cvt" && types.size() == 2) {
    details.insert(details.begin(), fmt::format("{} to {}", types[1], types[0]));
  } else if (!types.empty()) {
    details.push_back(fmt::to_string(fmt::join(types, ", ")));
  }
  return details;
}

std::string explain_instruction(std::string_view spelling, std::string_view guard) {
  Words parts = split(spelling, ".");
  const std::string_view opcode = parts[0];
  std::string text(take_instruction(parts));
  if (text.empty()) {
    return {};
  }
  if (!guard.empty()) {
    text += fmt::format(", if {} is {}", guard.substr(guard.starts_with('!') ? 1 : 0),
                        !guard.starts_with('!'));
  }
  const std::vector<std::string> details = details_of(opcode, parts);
  return details.empty() ? text : fmt::format("{} ({})", text, fmt::join(details, "; "));
}

// The directive that counts may follow others, such as .visible.
std::string explain_directive(const Words& words) {
  for (const std::string_view word : words) {
    if (word.starts_with('.')) {
      const std::string_view meaning = look_up(glossary::directives(), word.substr(1));
      if (!meaning.empty()) {
        return std::string(meaning);
      }
    }
  }
  return {};
}

std::string explain_register(std::string_view line, size_t column) {
  const size_t start = column < line.size() ? line.rfind('%', column) : line.npos;
  if (start == line.npos) {
    return {};
  }
  const std::string_view word = line.substr(start, line.find_first_of(" \t,;]})+", start) - start);
  const std::string_view name = word.substr(1, word.find('.') - 1);
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789_") + 1);
  const std::string_view meaning = look_up(glossary::special_registers(), stem);
  const bool is_under = column < start + word.size();
  return is_under && !meaning.empty() ? fmt::format("{} — {}", word, meaning) : "";
}

}  // namespace

std::string explain_ptx(std::string_view line, size_t column) {
  line = line.substr(0, line.find("//"));
  if (std::string text = explain_register(line, column); !text.empty()) {
    return text;
  }
  const Words words = split(line, " \t\r{};(");
  std::string_view guard;
  for (const std::string_view word : words) {
    if (word.starts_with('.')) {
      return explain_directive(words);
    }
    if (word.starts_with('@')) {
      guard = word.substr(1);
    } else if (!word.ends_with(':')) {
      return explain_instruction(word, guard);
    }
  }
  return {};
}

}  // namespace kernelpad::compile
