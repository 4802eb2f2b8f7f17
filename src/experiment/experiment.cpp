#include "experiment/experiment.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "experiment/table.h"
#include "report/report.h"
#include "support/files.h"
#include "support/text.h"

namespace kernelpad {
namespace {

using Keys = std::vector<std::string>;

constexpr int64_t latest_format = 1;

// Keys that belong to the format, but whose feature this version lacks.
void refuse_reserved(const Node& table, const Keys& reserved) {
  for (const std::string& key : reserved) {
    if (const Node* member = table.find(key)) {
      throw Error(fmt::format("this version of Kernelpad does not support '{}'", key),
                  member->where);
    }
  }
}

std::string path_beside(const Node& path) {
  return normal_path(std::filesystem::path(path.where.file).parent_path() / path.string);
}

BufferSpec read_buffer(const Node& node) {
  refuse_reserved(node, {"file"});
  const Table table(node, fmt::format("buffer '{}'", node.key),
                    {"type", "shape", "init", "symbol"});
  return {.name = node.key,
          .where = node.where,
          .type = table.required_string("type"),
          .shape = table.optional("shape"),
          .init = table.optional("init"),
          .symbol = table.boolean("symbol")};
}

LaunchSpec read_launch(const Node& node, bool reference) {
  refuse_reserved(node, {"for", "steps", "swap"});
  Keys keys = {"kernel", "grid", "block", "shared", "args", "repeat", "stream", "cooperative"};
  if (reference) {
    keys.emplace_back("source");
  }
  const Table table(node, reference ? "a [[reference]]" : "a [[launch]]", keys);
  const Node* stream = table.find("stream");
  const bool numbered = stream != nullptr && stream->kind == Node::Kind::integer;
  return {.where = node.where,
          .kernel = table.required_string("kernel"),
          .source = table.find("source") ? path_beside(table.required_string("source")) : "",
          .grid = table.optional("grid"),
          .block = table.optional("block"),
          .shared = table.optional("shared"),
          .args = table.optional("args"),
          .repeat = table.optional("repeat"),
          .stream = numbered ? std::to_string(stream->integer) : table.string("stream"),
          .cooperative = table.boolean("cooperative")};
}

// The one key that says what a check requires.
const Node& demand_of(const Node& check) {
  const Keys demands = {"equals", "holds", "against", "printf"};
  const Node* found = nullptr;
  for (const Node& member : check.children) {
    if (std::ranges::find(demands, member.key) == demands.end()) {
      continue;
    }
    if (found != nullptr) {
      throw Error(fmt::format("a check has both '{}' and '{}'; give each a [[check]] of its own",
                              found->key, member.key),
                  member.where);
    }
    found = &member;
  }
  if (found == nullptr) {
    throw Error(fmt::format("a [[check]] needs one of {}", listed(demands, "or")), check.where);
  }
  return *found;
}

CheckKind kind_of(const Table& table, const Node& demand) {
  if (demand.key == "equals") {
    return CheckKind::equals;
  }
  if (demand.key == "printf") {
    if (table.string("printf").empty()) {
      throw Error("'printf' is empty, which any output would satisfy", demand.where);
    }
    return CheckKind::printf;
  }
  const std::string& text = table.required_string(demand.key).string;
  if (demand.key == "holds") {
    return CheckKind::holds;
  }
  if (text != "reference" && text != "cpu") {
    throw Error(fmt::format(R"('against' must be "reference" or "cpu", not "{}")", text),
                demand.where);
  }
  return text == "cpu" ? CheckKind::against_cpu : CheckKind::against_reference;
}

CheckSpec read_check(const Node& node) {
  refuse_reserved(node, {"file", "count", "order"});
  const Table table(node, "a [[check]]",
                    {"buffer", "equals", "holds", "against", "printf", "rtol", "atol", "hint"});
  const Node& demand = demand_of(node);
  CheckSpec check = {.kind = kind_of(table, demand),
                     .where = node.where,
                     .value = demand,
                     .rtol = table.amount("rtol"),
                     .atol = table.amount("atol"),
                     .hint = table.string("hint")};
  if (check.kind != CheckKind::printf) {
    check.buffer = table.required_string("buffer");
  } else if (const Node* buffer = table.find("buffer")) {
    throw Error("a printf check takes no buffer", buffer->where);
  }
  return check;
}

void check_format(const Node& root) {
  const Node* format = root.find("format");
  if (format == nullptr) {
    return;
  }
  expect_kind(*format, Node::Kind::integer, "'format'");
  const int64_t number = format->integer;
  if (number < 1 || number > latest_format) {
    throw Error(fmt::format("this experiment has format {}, but this version of Kernelpad reads "
                            "format {}",
                            number, latest_format),
                format->where);
  }
}

void read_test_keys(const Table& table, Experiment& experiment) {
  if (const Node* requirement = table.find("requires")) {
    if (table.string("requires") != "gpu") {
      throw Error(R"('requires' can only be "gpu")", requirement->where);
    }
    experiment.requires_gpu = true;
  }
  experiment.expect = table.string("expect");
  const Keys names = status_and_finding_names();
  if (table.find("expect") && std::ranges::find(names, experiment.expect) == names.end()) {
    throw Error(fmt::format("'expect' must be one of {}", listed(names, "or")),
                table.find("expect")->where);
  }
}

std::vector<Node> read_options(const Table& table) {
  const Node* options = table.find("options");
  if (options == nullptr) {
    return {};
  }
  expect_kind(*options, Node::Kind::list, "'options'");
  for (const Node& option : options->children) {
    expect_kind(option, Node::Kind::string, "each option");
  }
  return options->children;
}

// Vars, defines and buffers meet in expressions, so they share one set of names.
void check_names(const Table& table) {
  std::map<std::string, std::string> sections;
  for (const std::string section : {"vars", "defines", "buffers"}) {
    for (const Node& member : table.members(section)) {
      const bool qualified = section == "buffers" && member.find("symbol") != nullptr;
      if (!qualified && !is_identifier(member.key)) {
        throw Error(fmt::format("'{}' is not a C++ name", member.key), member.where);
      }
      const bool taken = member.key == "i" || member.key == "after" || member.key == "random";
      if (taken && section != "defines") {
        throw Error(
            fmt::format("'{}' has its own meaning in expressions; choose another name", member.key),
            member.where);
      }
      if (const auto [entry, is_new] = sections.emplace(member.key, section); !is_new) {
        throw Error(
            fmt::format("'{}' is in both [{}] and [{}]", member.key, entry->second, section),
            member.where);
      }
    }
  }
}

}  // namespace

Experiment parse_experiment(const std::string& text, const std::string& file) {
  Node root = parse_toml(text, file);
  root.where = {file};
  check_format(root);
  refuse_reserved(root, {"case", "sweep", "require", "bench", "animate"});
  const Table table(root, "the experiment",
                    {"format", "source", "options", "timeout", "sanitize", "seed", "requires",
                     "expect", "vars", "defines", "buffers", "launch", "reference", "check"});
  if (table.boolean("sanitize")) {
    refuse_reserved(root, {"sanitize"});
  }
  check_names(table);

  Experiment experiment;
  experiment.file = file;
  experiment.source = path_beside(table.required_string("source"));
  experiment.source_where = table.find("source")->where;
  experiment.options = read_options(table);
  experiment.timeout = table.amount("timeout").value_or(experiment.timeout);
  experiment.seed = table.integer("seed").value_or(0);
  read_test_keys(table, experiment);
  experiment.vars = table.members("vars");
  experiment.defines = table.members("defines");
  for (const Node& buffer : table.members("buffers")) {
    experiment.buffers.push_back(read_buffer(buffer));
  }
  for (const Node& launch : table.tables("launch")) {
    experiment.launches.push_back(read_launch(launch, false));
  }
  for (const Node& reference : table.tables("reference")) {
    experiment.references.push_back(read_launch(reference, true));
  }
  for (const Node& check : table.tables("check")) {
    experiment.checks.push_back(read_check(check));
  }
  return experiment;
}

std::string macro_text(const Node& define) {
  switch (define.kind) {
    case Node::Kind::boolean:
      return define.boolean ? "true" : "false";
    case Node::Kind::integer:
      return std::to_string(define.integer);
    case Node::Kind::string:
      return define.string;
    default:
      if (define.kind != Node::Kind::real || !std::isfinite(define.real)) {
        throw Error(fmt::format("define '{}' must be a finite number or a string", define.key),
                    define.where);
      }
      return fmt::format("{:#}", define.real);
  }
}

}  // namespace kernelpad
