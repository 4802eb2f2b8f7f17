#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiment/node.h"

namespace kernelpad {

// "a string", "a list".
std::string_view describe(Node::Kind kind);

// Throws Error unless the node is of that kind. `what` names it in the message.
void expect_kind(const Node& node, Node::Kind kind, std::string_view what);

// Reads a table that may hold only the given keys. Every method throws Error at the bad value.
class Table {
 public:
  // `what` names the table in messages: "a [[launch]]".
  Table(const Node& node, std::string what, const std::vector<std::string>& keys);

  const Node* find(std::string_view key) const { return node_.find(key); }
  std::optional<Node> optional(std::string_view key) const;
  const Node& required_string(std::string_view key) const;

  // These give "", false or nothing for an absent key.
  std::string string(std::string_view key) const;
  bool boolean(std::string_view key) const;
  std::optional<int64_t> integer(std::string_view key) const;
  std::optional<double> amount(std::string_view key) const;  // finite and not negative
  std::vector<Node> members(std::string_view key) const;     // of a table
  std::vector<Node> tables(std::string_view key) const;      // of a [[list]]

 private:
  const Node* find(std::string_view key, Node::Kind kind) const;

  const Node& node_;
  std::string what_;
};

}  // namespace kernelpad
