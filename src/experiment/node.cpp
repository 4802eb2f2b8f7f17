#include "experiment/node.h"

#include <algorithm>
#include <array>

#include <toml.hpp>

#include "support/text.h"

namespace kernelpad {
namespace {

// toml11 and everything that walks a Node recurse.
constexpr int deepest_nesting = 64;

class Converter {
 public:
  Converter(const std::string& text, const std::string& file) : file_(file) {
    // toml11 counts the first line's columns from after a byte-order mark.
    line_starts_.push_back(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
      line_starts_.push_back(at + 1);
    }
  }

  Node convert(const toml::ordered_value& value) const {
    Node node = placed(value);
    if (value.is_boolean()) {
      node.kind = Node::Kind::boolean;
      node.boolean = value.as_boolean();
    } else if (value.is_integer()) {
      node.kind = Node::Kind::integer;
      node.integer = value.as_integer();
    } else if (value.is_floating()) {
      node.kind = Node::Kind::real;
      node.real = value.as_floating();
    } else if (value.is_string()) {
      node.kind = Node::Kind::string;
      node.string = value.as_string();
    } else if (value.is_array()) {
      node.kind = Node::Kind::list;
      for (const auto& item : value.as_array()) {
        node.children.push_back(convert(item));
      }
    } else if (value.is_table()) {
      for (const auto& [key, member] : value.as_table()) {
        node.children.push_back(convert(member));
        node.children.back().key = key;
      }
    } else {
      throw Error("an experiment has no use for a date or a time; put text in quotes", node.where);
    }
    return node;
  }

 private:
  Node placed(const toml::ordered_value& value) const {
    Node node;
    node.where.file = file_;
    const toml::source_location place = value.location();
    if (place.is_ok() && place.first_line_number() <= line_starts_.size()) {
      node.where.line = static_cast<int>(place.first_line_number());
      node.where.column = static_cast<int>(place.first_column_number());
      node.begin = line_starts_[place.first_line_number() - 1] + place.first_column_number() - 1;
      node.end = node.begin + place.length();
    }
    return node;
  }

  const std::string& file_;
  std::vector<size_t> line_starts_;
};

// The slips that people make most, by a part of toml11's title for them.
constexpr std::array<std::array<std::string_view, 2>, 8> plain_words = {{
    {"newline (or EOF)", "the line goes on after its [header]; do the brackets match?"},
    {"invalid boolean", "text needs \"straight quotes\" around it"},
    {"unknown value", "a value is missing, or is text with no \"straight quotes\" around it"},
    {"or EOF is expected", "the line goes on after its value; put an expression in quotes"},
    {"invalid string", "a string lacks its closing quote, or has a \\ that should be \\\\"},
    {"invalid key", "a key should be here; a { table } must stay on one line, with no last comma"},
    {"value already exists", "this key is given twice"},
    {"table already defined", "this table is given twice"},
}};

Error syntax_error(const toml::error_info& error, const std::string& file) {
  // Titles start with the name of toml11's own function: "toml::parse_key: invalid key".
  std::string message = error.title();
  if (const size_t colon = message.find(": "); message.starts_with("toml::")) {
    message.erase(0, colon == std::string::npos ? 0 : colon + 2);
  }
  Location where{file};
  if (!error.locations().empty()) {
    const auto& [place, remark] = error.locations().front();
    where.line = static_cast<int>(place.first_line_number());
    where.column = static_cast<int>(place.first_column_number());
    if (!remark.empty() && remark != "here") {
      message += " (" + remark + ")";
    }
    const std::string line = place.lines().empty() ? "" : place.lines().front();
    if (where.column > 0 && std::cmp_less_equal(where.column, line.size()) &&
        line[where.column - 1] < 0) {
      return Error(
          "this is not valid TOML: it has a character that only a string may hold, such as a "
          "no-break space or a curly quote",
          where);
    }
  }
  for (const auto& [title, words] : plain_words) {
    if (error.title().find(title) != std::string::npos) {
      message = words;
    }
  }
  return Error("this is not valid TOML: " + std::string(trimmed(message)), where);
}

// Just past the string that starts at `start`, or the end of the text.
size_t end_of_string(std::string_view text, size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const std::string mark = text.substr(start, 3) == triple ? triple : triple.substr(2);
  size_t at = start + mark.size();
  while (at < text.size() && text.substr(at, mark.size()) != mark) {
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  }
  // A multi-line string may end in quotes of its own.
  return std::min(mark == triple ? text.find_first_not_of(quote, at) : at + 1, text.size());
}

// Blanks the comments, so that their encoding does not matter, and refuses deep nesting.
std::string prepared(std::string text, const std::string& file) {
  int brackets = 0;
  int dots = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (character == '"' || character == '\'') {
      at = end_of_string(text, at) - 1;
    } else if (character == '#') {
      while (at + 1 < text.size() && text[at + 1] != '\n' && text[at + 1] != '\r') {
        text[++at] = ' ';
      }
    }
    brackets += static_cast<int>(character == '[' || character == '{');
    brackets -= static_cast<int>(brackets > 0 && (character == ']' || character == '}'));
    dots = character == '\n' || character == ',' ? 0 : dots + static_cast<int>(character == '.');
    if (brackets + dots > deepest_nesting) {
      const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
      throw Error("tables or lists are nested more than 64 deep", {file, static_cast<int>(line)});
    }
  }
  return text;
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

Node parse_toml(const std::string& text, const std::string& file) {
  const auto parsed = toml::try_parse_str<toml::ordered_type_config>(prepared(text, file));
  if (parsed.is_err()) {
    throw syntax_error(parsed.unwrap_err().front(), file);
  }
  return Converter(text, file).convert(parsed.unwrap());
}

}  // namespace kernelpad
