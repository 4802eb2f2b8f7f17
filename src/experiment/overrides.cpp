#include "experiment/overrides.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/files.h"
#include "support/text.h"

namespace kernelpad {
namespace {

// Errors in the value then name the option that gave it.
Node from_option(std::string_view option, std::string_view text, std::string_view key = "") {
  return {.kind = Node::Kind::string,
          .key = std::string(key),
          .string = std::string(text),
          .where = {std::string(option)}};
}

// Splits at the commas that are not inside a call.
Node sizes_from(std::string_view option, std::string_view text) {
  Node list = {.kind = Node::Kind::list, .where = {std::string(option)}};
  list.children.push_back(from_option(option, ""));
  int depth = 0;
  for (const char character : text) {
    depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
    if (character == ',' && depth == 0) {
      list.children.push_back(from_option(option, ""));
    } else {
      list.children.back().string += character;
    }
  }
  return list;
}

bool replace(std::vector<Node>& members, const Node& value) {
  const auto found = std::ranges::find(members, value.key, &Node::key);
  if (found != members.end()) {
    *found = value;
  }
  return found != members.end();
}

void apply_setting(std::string_view setting, Experiment& experiment) {
  const size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw Error(fmt::format("--set takes NAME=VALUE, not '{}'", setting));
  }
  const Node value =
      from_option("--set", setting.substr(equals + 1), trimmed(setting.substr(0, equals)));
  if (replace(experiment.vars, value) || replace(experiment.defines, value)) {
    return;
  }
  std::vector<std::string> names;
  for (const auto* members : {&experiment.vars, &experiment.defines}) {
    std::ranges::transform(*members, std::back_inserter(names), &Node::key);
  }
  throw Error(fmt::format("--set: the experiment has no var or define '{}'{}", value.key,
                          names.empty() ? "" : "; it has " + listed(names)));
}

void apply_define(std::string_view define, Experiment& experiment) {
  const size_t equals = define.find('=');
  const std::string_view text = equals == std::string_view::npos ? "1" : define.substr(equals + 1);
  const Node value = from_option("-D", text, define.substr(0, equals));
  if (!is_identifier(value.key)) {
    throw Error(fmt::format("-D takes NAME or NAME=VALUE, not '{}'", define));
  }
  if (std::ranges::find(experiment.vars, value.key, &Node::key) != experiment.vars.end()) {
    throw Error(fmt::format("-D: '{}' is a var; change it with --set", value.key));
  }
  if (!replace(experiment.defines, value)) {
    experiment.defines.push_back(value);
  }
}

// --kernel renames a lone launch. Among several, it picks those that the other options change.
void apply_launch_options(const Overrides& overrides, std::vector<LaunchSpec>& launches) {
  if (!overrides.kernel.empty() && launches.size() == 1) {
    launches[0].kernel = from_option("--kernel", overrides.kernel);
  }
  bool picked = false;
  for (LaunchSpec& launch : launches) {
    if (!overrides.kernel.empty() && launch.kernel.string != overrides.kernel) {
      continue;
    }
    picked = true;
    if (!overrides.grid.empty()) {
      launch.grid = sizes_from("--grid", overrides.grid);
    }
    if (!overrides.block.empty()) {
      launch.block = sizes_from("--block", overrides.block);
    }
    if (!overrides.shared.empty()) {
      launch.shared = from_option("--shared", overrides.shared);
    }
  }
  if (!picked && launches.size() > 1) {
    throw Error(fmt::format("--kernel: the experiment has {} launches, and none is of '{}'",
                            launches.size(), overrides.kernel));
  }
}

}  // namespace

void apply(const Overrides& overrides, Experiment& experiment) {
  if (!overrides.source.empty()) {
    // References stay with the source that the experiment names, so that a check keeps its meaning.
    for (LaunchSpec& reference : experiment.references) {
      if (reference.source.empty()) {
        reference.source = experiment.source;
      }
    }
    experiment.source = normal_path(overrides.source);
    experiment.source_where = {};
  }
  for (const std::string& define : overrides.defines) {
    apply_define(define, experiment);
  }
  for (const std::string& setting : overrides.settings) {
    apply_setting(setting, experiment);
  }
  for (const std::string& folder : overrides.include_folders) {
    experiment.include_folders.push_back(normal_path(folder));
  }
  apply_launch_options(overrides, experiment.launches);
  experiment.timeout = overrides.timeout.value_or(experiment.timeout);
}

}  // namespace kernelpad
