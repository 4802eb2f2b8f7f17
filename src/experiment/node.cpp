#include "experiment/node.h"

#include <algorithm>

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

// toml11 titles start with its own function's name: "toml::parse_key: invalid key".
Error syntax_error(const toml::error_info& error, const std::string& file) {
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
  }
  return Error("this is not valid TOML: " + std::string(trimmed(message)), where);
}

void check_nesting(const std::string& text, const std::string& file) {
  int depth = 0;
  int line = 1;
  for (const char character : text) {
    line += static_cast<int>(character == '\n');
    depth += static_cast<int>(character == '[' || character == '{');
    depth -= static_cast<int>(depth > 0 && (character == ']' || character == '}'));
    if (depth > deepest_nesting) {
      throw Error("brackets are nested more than 64 deep", {file, line});
    }
  }
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

Node parse_toml(const std::string& text, const std::string& file) {
  check_nesting(text, file);
  const auto parsed = toml::try_parse_str<toml::ordered_type_config>(text);
  if (parsed.is_err()) {
    throw syntax_error(parsed.unwrap_err().front(), file);
  }
  return Converter(text, file).convert(parsed.unwrap());
}

}  // namespace kernelpad
