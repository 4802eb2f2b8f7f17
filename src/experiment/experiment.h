#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "experiment/node.h"

// An experiment file, checked for form. Values stay Nodes, since their meaning depends on the
// source's types. docs/experiments.md describes each key.
namespace kernelpad {

struct BufferSpec {
  std::string name;
  Location where;
  Node type;
  std::optional<Node> shape;
  std::optional<Node> init;
  bool symbol = false;
};

struct LaunchSpec {
  Location where;
  Node kernel;
  std::string source;  // a reference's own; empty for the experiment's
  std::optional<Node> grid;
  std::optional<Node> block;
  std::optional<Node> shared;
  std::optional<Node> args;
  std::optional<Node> repeat;
  std::string stream;
  bool cooperative = false;
};

enum class CheckKind { equals, holds, against_reference, against_cpu, printf };

struct CheckSpec {
  CheckKind kind = CheckKind::equals;
  Location where;
  Node buffer;
  Node value;  // of the key that gives the kind
  std::optional<double> rtol;
  std::optional<double> atol;
  std::string hint;
};

struct Experiment {
  std::string file;
  std::string source;  // a normal_path, like every path here
  Location source_where;
  std::vector<Node> options;
  std::vector<std::string> include_folders;
  double timeout = 10;
  uint64_t seed = 0;
  bool requires_gpu = false;
  std::string expect;
  std::vector<Node> vars;
  std::vector<Node> defines;
  std::vector<BufferSpec> buffers;
  std::vector<LaunchSpec> launches;
  std::vector<LaunchSpec> references;
  std::vector<CheckSpec> checks;
};

// Throws Error with the line and the cause.
Experiment parse_experiment(const std::string& text, const std::string& file);

// What a define's macro expands to.
std::string macro_text(const Node& define);

}  // namespace kernelpad
