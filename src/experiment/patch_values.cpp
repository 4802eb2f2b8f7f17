#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiment/patch.h"
#include "support/text.h"

namespace kernelpad::patch {

Path operator/(Path path, Step step) {
  path.push_back(std::move(step));
  return path;
}

bool is_within(const Path& path, const Path& outer) {
  return std::ranges::mismatch(outer, path).in1 == outer.end();
}

Step step_to(const Node& holder, const Node& child) {
  const auto position = static_cast<int>(&child - holder.children.data());
  return holder.kind == Node::Kind::list ? Step(position) : Step(child.key);
}

const Node* find(const Node& root, const Path& path) {
  const Node* node = &root;
  for (const Step& step : path) {
    if (node == nullptr || node->kind != (step.is_index() ? Node::Kind::list : Node::Kind::table)) {
      return nullptr;
    }
    if (step.is_index()) {
      node = step.index < std::ssize(node->children) ? &node->children[step.index] : nullptr;
    } else {
      node = node->find(step.key);
    }
  }
  return node;
}

std::string key_of(const std::string& key) {
  const auto is_bare = [](char letter) { return is_identifier_character(letter) || letter == '-'; };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? key : string_of(key);
}

std::string string_of(std::string_view text) {
  constexpr std::string_view special = "\"\\\n\r\t";
  constexpr std::string_view escapes = "\"\\nrt";
  std::string spelt = "\"";
  for (const char character : text) {
    if (const size_t found = special.find(character); found != std::string_view::npos) {
      spelt += {'\\', escapes[found]};
    } else if (static_cast<unsigned char>(character) < ' ' || character == '\x7F') {
      spelt += fmt::format("\\u{:04X}", static_cast<int>(character));
    } else {
      spelt += character;
    }
  }
  return spelt + '"';
}

std::string string_like(std::string_view text, std::string_view old) {
  const bool many_lines = old.starts_with("'''") || old.starts_with(R"(""")");
  const bool literal = old.starts_with('\'');
  const auto needs_escape = [&](unsigned char letter) {
    const bool allowed = letter == '\t' || (many_lines && (letter == '\n' || letter == '\r'));
    const bool special = literal ? letter == '\'' : letter == '"' || letter == '\\';
    return special || letter == '\x7F' || (letter < ' ' && !allowed);
  };
  if ((!many_lines && !literal) || std::ranges::any_of(text, needs_escape)) {
    return string_of(text);
  }
  const std::string_view quotes = old.substr(0, many_lines ? 3 : 1);
  // A line end right after the quotes is not part of the string.
  const std::string_view rest = old.substr(quotes.size());
  const bool opens_line = rest.find_first_of("\r\n") == 0 || text.starts_with('\n');
  return fmt::format("{0}{1}{2}{0}", quotes, opens_line ? "\n" : "", text);
}

std::string scalar_of(std::string_view text) {
  std::string word(trimmed(text));
  const auto in_number = [](char letter) {
    return is_identifier_character(letter) || letter == '+' || letter == '-' || letter == '.';
  };
  if (!std::ranges::all_of(word, in_number)) {
    return string_of(text);
  }
  try {
    parse_toml("value = " + word, "");
    return word;
  } catch (const Error&) {
    return string_of(text);
  }
}

std::string list_of(const std::vector<std::string>& values) {
  return fmt::format("[{}]", fmt::join(values, ", "));
}

std::string table_of(const Members& members) {
  std::vector<std::string> pairs;
  for (const auto& [key, value] : members) {
    pairs.push_back(key_of(key) + " = " + value);
  }
  return pairs.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(pairs, ", "));
}

}  // namespace kernelpad::patch
