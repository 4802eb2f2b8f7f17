#include "run/planning/launches.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiment/table.h"
#include "support/text.h"

namespace kernelpad {
namespace {

using Kernels = std::vector<const KernelSignature*>;

// "saxpy(int n, float a)"
std::string declaration(const KernelSignature& kernel) {
  std::vector<std::string> parameters;
  parameters.reserve(kernel.parameters.size());
  for (const Parameter& parameter : kernel.parameters) {
    parameters.emplace_back(trimmed(parameter.type.spelling + " " + parameter.name));
  }
  return fmt::format("{}({})", kernel.name, fmt::join(parameters, ", "));
}

Error unknown_kernel(const std::string& name, const SourceFacts& source, const Location& where) {
  const std::vector<std::string>& templates = source.signature.templates;
  if (std::ranges::find(templates, name) != templates.end()) {
    return Error(fmt::format("'{0}' is a template; give its arguments, as in \"{0}<...>\"", name),
                 where);
  }
  std::vector<std::string> names;
  std::ranges::transform(source.signature.kernels, std::back_inserter(names),
                         &KernelSignature::name);
  const std::string advice = suggestion(name, names);
  for (const std::string& kernel : templates) {
    names.push_back(kernel + "<...>");
  }
  return Error(fmt::format("{} has no kernel '{}'; it has {}{}",
                           std::filesystem::path(source.file).filename().string(), name,
                           names.empty() ? "no __global__ function at all" : listed(names), advice),
               where);
}

// More than one if the name is overloaded.
Kernels kernels_named(const std::string& name, const SourceFacts& source, const Location& where) {
  const auto instance = source.instance_symbols.find(name);
  const std::string& symbol = instance == source.instance_symbols.end() ? name : instance->second;
  Kernels kernels;
  for (const KernelSignature& kernel : source.signature.kernels) {
    if (kernel.symbol == symbol || kernel.name == name || "::" + kernel.name == name) {
      kernels.push_back(&kernel);
    }
  }
  if (kernels.empty()) {
    throw unknown_kernel(name, source, where);
  }
  return kernels;
}

Dim3 dimensions(const std::optional<Node>& node, std::string_view key, const LaunchSpec& spec,
                const Scope& scope) {
  if (!node) {
    throw Error(fmt::format("the launch of {} needs a '{}'", spec.kernel.string, key), spec.where);
  }
  const std::vector<Node> items =
      node->kind == Node::Kind::list ? node->children : std::vector{*node};
  if (items.empty() || items.size() > 3) {
    throw Error(fmt::format("'{}' takes one to three sizes, in x, y, z order", key), node->where);
  }
  std::array<uint32_t, 3> sizes = {1, 1, 1};
  for (size_t axis = 0; axis < items.size(); ++axis) {
    sizes.at(axis) = scope.integer(items[axis], fmt::format("'{}'", key), 1, INT32_MAX);
  }
  return {sizes[0], sizes[1], sizes[2]};
}

std::string parameter_name(const KernelSignature& kernel, size_t index) {
  const std::string& name = kernel.parameters[index].name;
  return name.empty() ? std::to_string(index + 1) : fmt::format("'{}'", name);
}

// The argument for each parameter.
std::vector<const Node*> match_arguments(const KernelSignature& kernel, const Node& args) {
  const size_t count = kernel.parameters.size();
  if (args.kind == Node::Kind::table) {
    std::vector<std::string> names;
    std::ranges::transform(kernel.parameters, std::back_inserter(names), &Parameter::name);
    const Table known_keys(args, "the arguments of " + declaration(kernel), names);
  } else {
    expect_kind(args, Node::Kind::list, "'args'");
  }
  if (args.children.size() > count) {
    throw Error(fmt::format("{} takes {}, but 'args' has {}", declaration(kernel),
                            counted(count, "argument"), args.children.size()),
                args.where);
  }
  std::vector<const Node*> matched(count);
  std::vector<std::string> missing;
  for (size_t index = 0; index < count; ++index) {
    if (args.kind == Node::Kind::table) {
      matched[index] = args.find(kernel.parameters[index].name);
    } else if (index < args.children.size()) {
      matched[index] = &args.children[index];
    }
    if (matched[index] == nullptr) {
      missing.push_back(parameter_name(kernel, index));
    }
  }
  if (!missing.empty()) {
    throw Error(fmt::format("'args' has no value for parameter{} {} of {}",
                            missing.size() > 1 ? "s" : "", listed(missing), declaration(kernel)),
                args.where);
  }
  return matched;
}

std::vector<PackedValue> pack_arguments(const KernelSignature& kernel, const Node& args,
                                        Packer packer) {
  std::vector<PackedValue> packed;
  for (const Node* argument : match_arguments(kernel, args)) {
    const size_t index = packed.size();
    packed.push_back(packer.argument(
        kernel.parameters[index].type, *argument,
        fmt::format("parameter {} of {}", parameter_name(kernel, index), kernel.name)));
  }
  return packed;
}

const KernelSignature& choose_overload(const Kernels& kernels, const Node& args,
                                       const Packer& packer) {
  Kernels fitting;
  std::vector<std::string> choices;
  for (const KernelSignature* kernel : kernels) {
    choices.push_back(fmt::format("\"{}\" for {}", kernel->symbol, declaration(*kernel)));
    try {
      pack_arguments(*kernel, args, packer);
      fitting.push_back(kernel);
    } catch (const Error&) {
      continue;
    }
  }
  if (fitting.size() != 1) {
    throw Error(fmt::format("the arguments fit {} overload of {}; name the kernel as {}",
                            fitting.empty() ? "no" : "more than one", kernels[0]->name,
                            listed(choices, "or")),
                args.where);
  }
  return *fitting[0];
}

}  // namespace

PlannedLaunch plan_launch(const LaunchSpec& spec, const Scope& scope,
                          const std::vector<SourceFacts>& sources,
                          const std::vector<PlannedBuffer>& buffers,
                          ReferenceTypes* reference_types) {
  const auto source = spec.source.empty()
                          ? sources.begin()
                          : std::ranges::find(sources, spec.source, &SourceFacts::file);
  const std::string name = scope.kernel_name(spec.kernel.string);
  const Kernels kernels = kernels_named(name, *source, spec.kernel.where);
  const Node args = spec.args.value_or(Node{.kind = Node::Kind::list, .where = spec.where});
  const KernelSignature& kernel =
      kernels.size() == 1 ? *kernels[0] : choose_overload(kernels, args, Packer(scope, buffers));
  const int64_t shared = spec.shared ? scope.integer(*spec.shared, "'shared'", 0, INT32_MAX) : 0;
  const int64_t repeat = spec.repeat ? scope.integer(*spec.repeat, "'repeat'", 1, INT32_MAX) : 1;
  return {.name = name,
          .where = {spec.where.file, spec.where.line},
          .module = static_cast<size_t>(source - sources.begin()),
          .symbol = kernel.symbol,
          .grid = dimensions(spec.grid, "grid", spec, scope),
          .block = dimensions(spec.block, "block", spec, scope),
          .shared_bytes = static_cast<uint32_t>(shared),
          .cooperative = spec.cooperative,
          .repeat = static_cast<uint64_t>(repeat),
          .stream = spec.stream,
          .arguments = pack_arguments(kernel, args, Packer(scope, buffers, reference_types))};
}

}  // namespace kernelpad
