#include "model/fields.h"

#include "experiment/patch.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

// Splits at the commas that are not inside a call such as min(a, b).
std::vector<std::string> sizes_in(const std::string& typed) {
  std::vector<std::string> sizes(1);
  int depth = 0;
  for (const char character : typed) {
    depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
    if (character == ',' && depth == 0) {
      sizes.emplace_back();
    } else {
      sizes.back() += character;
    }
  }
  for (std::string& size : sizes) {
    size = patch::scalar_of(trimmed(size));
  }
  return sizes;
}

// A string of several lines has its file's line ends.
std::string without_returns(std::string text) {
  std::erase(text, '\r');
  return text;
}

// Braces with no key in them are C++: {1, i}.
bool is_list_or_table(const std::string& typed) {
  const bool list = typed.starts_with('[') && typed.ends_with(']');
  const bool table = typed.starts_with('{') && typed.ends_with('}');
  if (!list && (!table || typed.find('=') == std::string::npos)) {
    return false;
  }
  try {
    // Inside braces, a comment or a second key cannot hide behind the list.
    const Node root = parse_toml("table = { list = " + typed + " }", "");
    return root.children.size() == 1 && root.children.front().children.size() == 1 &&
           typed.find('#') == std::string::npos;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string buffer_in(const Node& argument) {
  return std::string(trimmed(argument.string.substr(0, argument.string.find_first_of("+-"))));
}

std::string spelling(const Node& node, const std::string& toml) {
  if (node.kind == Node::Kind::list) {
    std::vector<std::string> items;
    items.reserve(node.children.size());
    for (const Node& item : node.children) {
      items.push_back(spelling(item, toml));
    }
    return patch::list_of(items);
  }
  if (node.kind == Node::Kind::table) {
    patch::Members members;
    for (const Node& member : node.children) {
      members.emplace_back(member.key, spelling(member, toml));
    }
    return patch::table_of(members);
  }
  return node.kind == Node::Kind::string ? patch::string_of(node.string)
                                         : toml.substr(node.begin, node.end - node.begin);
}

std::string field_text(const Node* node, const std::string& toml, FieldKind kind) {
  if (node == nullptr) {
    return "";
  }
  if (node->kind != Node::Kind::list || kind != FieldKind::sizes) {
    return node->kind == Node::Kind::string ? without_returns(node->string) : spelling(*node, toml);
  }
  std::string text;
  for (const Node& size : node->children) {
    text += &size == &node->children.front() ? "" : ", ";
    text += field_text(&size, toml, FieldKind::expression);
  }
  return text;
}

std::string field_value(const std::string& typed, FieldKind kind) {
  if (kind == FieldKind::text) {
    return patch::string_of(typed);
  }
  if (kind == FieldKind::sizes) {
    const std::vector<std::string> sizes = sizes_in(typed);
    return sizes.size() == 1 ? sizes.front() : patch::list_of(sizes);
  }
  const std::string bare(trimmed(typed));
  return is_list_or_table(bare) ? bare : patch::scalar_of(typed);
}

}  // namespace kernelpad::gui
