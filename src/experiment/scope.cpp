#include "experiment/scope.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiment/size_expression.h"
#include "experiment/table.h"
#include "experiment/tokens.h"
#include "support/text.h"

namespace kernelpad {
namespace {

constexpr size_t longest_chain = 100;

template <typename Value>
Error unknown_name(const std::string& name, const std::map<std::string, Value>& known) {
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const auto& entry : known) {
    names.push_back(entry.first);
  }
  return Error(
      fmt::format("'{}' is not a var or a numeric define{}", name, suggestion(name, names)));
}

Number value_of(const Node& node, std::string_view what, const NameLookup& lookup) {
  switch (node.kind) {
    case Node::Kind::boolean:
      return int64_t{node.boolean};
    case Node::Kind::integer:
      return node.integer;
    case Node::Kind::real:
      return node.real;
    case Node::Kind::string:
      break;
    default:
      throw Error(fmt::format("{} must be a number or an expression in quotes, not {}", what,
                              describe(node.kind)),
                  node.where);
  }
  try {
    return evaluate_size_expression(node.string, lookup);
  } catch (const Error& error) {
    if (!error.where().file.empty()) {
      throw;  // it is about a var that this one uses
    }
    throw Error(fmt::format(R"({} is "{:.80}", but {})", what, node.string, error.what()),
                node.where);
  }
}

// Evaluates definitions that may use each other, in any order.
class Resolver {
 public:
  Resolver(const std::vector<Node>& definitions, std::map<std::string, Number>& values)
      : values_(values) {
    for (const Node& definition : definitions) {
      definitions_[definition.key] = &definition;
    }
  }

  Number resolve(const std::string& name, std::vector<std::string> chain = {}) {
    if (const auto known = values_.find(name); known != values_.end()) {
      return known->second;
    }
    const auto definition = definitions_.find(name);
    if (definition == definitions_.end()) {
      throw unknown_name(name, definitions_);
    }
    const bool cycle = std::ranges::find(chain, name) != chain.end();
    chain.push_back(name);
    if (cycle) {
      throw Error(fmt::format("that makes a cycle: {}", fmt::join(chain, " → ")));
    }
    if (chain.size() > longest_chain) {
      throw Error(fmt::format("vars depend on each other more than {} deep", longest_chain));
    }
    const Number value = value_of(*definition->second, fmt::format("'{}'", name),
                                  [&](const std::string& used) { return resolve(used, chain); });
    values_[name] = value;
    return value;
  }

 private:
  std::map<std::string, const Node*> definitions_;
  std::map<std::string, Number>& values_;
};

}  // namespace

Scope::Scope(const Experiment& experiment) {
  Resolver defines(experiment.defines, values_);
  for (const Node& define : experiment.defines) {
    try {
      defines.resolve(define.key);
    } catch (const Error&) {
      continue;  // a macro need not be a number
    }
  }
  Resolver vars(experiment.vars, values_);
  for (const Node& var : experiment.vars) {
    vars.resolve(var.key);
  }
}

std::optional<Number> Scope::find(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

Number Scope::evaluate(const Node& node, std::string_view what) const {
  return value_of(node, what, [&](const std::string& name) {
    if (const auto value = find(name)) {
      return *value;
    }
    throw unknown_name(name, values_);
  });
}

int64_t Scope::integer(const Node& node, std::string_view what, int64_t least, int64_t most) const {
  const Number value = evaluate(node, what);
  const std::optional<int64_t> whole = whole_of(value);
  if (whole && *whole >= least && *whole <= most) {
    return *whole;
  }
  std::string need = "a whole number";
  if (whole) {
    need = *whole < least ? "at least " + grouped(least) : "at most " + grouped(most);
  }
  const bool computed = node.kind == Node::Kind::string && node.string != to_string(value);
  throw Error(fmt::format("{} is {}{}, but must be {}", what, computed ? node.string + " = " : "",
                          whole ? grouped(*whole) : to_string(value), need),
              node.where);
}

std::string Scope::kernel_name(const std::string& text) const {
  std::string name;
  const char* copied = text.data();
  bool in_arguments = false;
  for (const Token& token : split_tokens(text)) {
    in_arguments = in_arguments || token.text == "<";
    if (const auto value = find(std::string(token.text)); value && in_arguments) {
      name.append(copied, token.text.begin()).append(to_string(*value));
      copied = token.text.end();
    }
  }
  return std::string(trimmed(name.append(copied, text.data() + text.size())));
}

}  // namespace kernelpad
