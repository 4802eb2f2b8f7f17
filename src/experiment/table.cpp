#include "experiment/table.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad {

std::string_view describe(Node::Kind kind) {
  constexpr std::array names = {"true or false", "a whole number", "a number with a fraction",
                                "a string",      "a list",         "a table"};
  return names.at(static_cast<size_t>(kind));
}

void expect_kind(const Node& node, Node::Kind kind, std::string_view what) {
  if (node.kind != kind) {
    throw Error(fmt::format("{} must be {}, not {}", what, describe(kind), describe(node.kind)),
                node.where);
  }
}

Table::Table(const Node& node, std::string what, const std::vector<std::string>& keys)
    : node_(node), what_(std::move(what)) {
  expect_kind(node, Node::Kind::table, what_);
  for (const Node& member : node.children) {
    if (std::ranges::find(keys, member.key) != keys.end()) {
      continue;
    }
    std::string advice = suggestion(member.key, keys);
    if (advice.empty()) {
      advice = fmt::format("; the nearest known key is '{}', of {}", nearest(member.key, keys),
                           listed(keys));
    }
    throw Error(fmt::format("unknown key '{}' in {}{}", member.key, what_, advice),
                {member.where.file, member.where.line});
  }
}

const Node* Table::find(std::string_view key, Node::Kind kind) const {
  const Node* member = find(key);
  if (member != nullptr) {
    expect_kind(*member, kind, fmt::format("'{}'", key));
  }
  return member;
}

std::optional<Node> Table::optional(std::string_view key) const {
  const Node* member = find(key);
  return member == nullptr ? std::nullopt : std::optional(*member);
}

const Node& Table::required_string(std::string_view key) const {
  const Node* member = find(key, Node::Kind::string);
  if (member == nullptr) {
    throw Error(fmt::format("{} needs a '{}'", what_, key), node_.where);
  }
  if (trimmed(member->string).empty()) {
    throw Error(fmt::format("'{}' is empty", key), member->where);
  }
  return *member;
}

std::string Table::string(std::string_view key) const {
  const Node* member = find(key, Node::Kind::string);
  return member == nullptr ? "" : member->string;
}

bool Table::boolean(std::string_view key) const {
  const Node* member = find(key, Node::Kind::boolean);
  return member != nullptr && member->boolean;
}

std::optional<int64_t> Table::integer(std::string_view key) const {
  const Node* member = find(key, Node::Kind::integer);
  return member == nullptr ? std::nullopt : std::optional(member->integer);
}

std::optional<double> Table::amount(std::string_view key) const {
  const Node* member = find(key);
  if (member == nullptr) {
    return std::nullopt;
  }
  const bool whole = member->kind == Node::Kind::integer;
  const double value = whole ? static_cast<double>(member->integer) : member->real;
  if ((!whole && member->kind != Node::Kind::real) || !std::isfinite(value) || value < 0) {
    throw Error(fmt::format("'{}' must be a finite number, 0 or more", key), member->where);
  }
  return value;
}

std::vector<Node> Table::members(std::string_view key) const {
  const Node* member = find(key, Node::Kind::table);
  return member == nullptr ? std::vector<Node>() : member->children;
}

std::vector<Node> Table::tables(std::string_view key) const {
  const Node* member = find(key);
  if (member != nullptr && member->kind != Node::Kind::list) {
    throw Error(fmt::format("write [[{}]], with two pairs of brackets", key), member->where);
  }
  return member == nullptr ? std::vector<Node>() : member->children;
}

}  // namespace kernelpad
