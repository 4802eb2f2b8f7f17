#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"

namespace kernelpad {

// A TOML value that knows its place in the text.
struct Node {
  enum class Kind { boolean, integer, real, string, list, table };

  Kind kind = Kind::table;
  std::string key;  // in the table that holds it
  bool boolean = false;
  int64_t integer = 0;
  double real = 0;
  std::string string;
  std::vector<Node> children;  // a list's items or a table's members, in the order of the text

  Location where;
  // The value's bytes in the text. For a [table] or a [[table]], they are its header's.
  size_t begin = 0;
  size_t end = 0;

  // A table's member, or null.
  const Node* find(std::string_view name) const;
};

// The root table. Throws Error with the line and the cause.
Node parse_toml(const std::string& text, const std::string& file);

}  // namespace kernelpad
