#include "run/planning/buffers.h"

#include <algorithm>

#include <fmt/format.h>

#include "compile/builtin_types.h"
#include "run/harness/device/abi.h"
#include "run/layout.h"
#include "support/text.h"

namespace kernelpad {
namespace {

const VariableSignature* find_variable(const SourceFacts& source, const std::string& name) {
  for (const VariableSignature& variable : source.signature.variables) {
    if (variable.name == name || variable.symbol == name) {
      return &variable;
    }
  }
  return nullptr;
}

const VariableSignature& required_variable(const BufferSpec& spec, const SourceFacts& source) {
  if (const VariableSignature* variable = find_variable(source, spec.name)) {
    return *variable;
  }
  std::vector<std::string> names;
  std::ranges::transform(source.signature.variables, std::back_inserter(names),
                         &VariableSignature::name);
  throw Error(fmt::format("the source has no __device__ or __constant__ variable '{}'{}", spec.name,
                          names.empty() ? "" : "; it has " + listed(names)),
              spec.where);
}

Type element_type(const Node& name, const SourceFacts& source) {
  std::optional<Type> type = builtin_type(name.string);
  if (const auto found = source.types.find(name.string); found != source.types.end()) {
    type = found->second;
  }
  if (!type || type->bytes == 0) {
    throw Error(fmt::format("'{}' is not a type that a buffer can hold", name.string), name.where);
  }
  const std::vector<ScalarField> fields = scalar_fields(*type);
  const bool too_wide =
      std::ranges::any_of(fields, [](const auto& field) { return field.bytes > 8; });
  if (fields.empty() || fields.size() > harness::most_fields || too_wide ||
      type->kind == TypeKind::array) {
    throw Error(
        fmt::format("a buffer cannot hold {}: its type must be a scalar of at most 64 bits, "
                    "or a struct of 1 to {} of them or arrays of them",
                    name.string, int{harness::most_fields}),
        name.where);
  }
  return *type;
}

std::vector<uint64_t> shape_of(const Node& node, const std::string& buffer, const Scope& scope) {
  const std::string what = fmt::format("the shape of '{}'", buffer);
  std::vector<uint64_t> shape;
  for (const Node& size : node.kind == Node::Kind::list ? node.children : std::vector{node}) {
    shape.push_back(scope.integer(size, what, 1));
  }
  if (shape.empty()) {
    throw Error(what + " is empty", node.where);
  }
  return shape;
}

// A variable of T, T[n] or T[n][m] is a buffer of T.
bool holds_elements_of(const Type& variable, const Type& element) {
  return variable.kind == TypeKind::opaque || same_layout(variable, element) ||
         (variable.kind == TypeKind::array && holds_elements_of(variable.target.at(0), element));
}

void visit(const std::vector<PlannedBuffer>& buffers, size_t index, std::vector<bool>& seen,
           std::vector<size_t>& order) {
  if (seen[index]) {
    return;
  }
  seen[index] = true;
  for (const Input& input : buffers[index].fill.value_or(HarnessCall()).inputs) {
    if (input.kind == Input::Kind::before) {
      visit(buffers, input.buffer, seen, order);
    }
  }
  order.push_back(index);
}

}  // namespace

PlannedBuffer plan_buffer(const BufferSpec& spec, const Scope& scope, const SourceFacts& source) {
  PlannedBuffer buffer = {.name = spec.name,
                          .where = {spec.where.file, spec.where.line},
                          .type = element_type(spec.type, source),
                          .count = 1,
                          .is_variable = spec.symbol};
  if (spec.symbol) {
    const uint64_t bytes = required_variable(spec, source).type.bytes;
    buffer.shape = {std::max<uint64_t>(bytes / buffer.type.bytes, 1)};
  } else if (!spec.shape) {
    throw Error(fmt::format("buffer '{}' needs a 'shape'", spec.name), spec.where);
  }
  if (spec.shape) {
    buffer.shape = shape_of(*spec.shape, spec.name, scope);
  }
  constexpr uint64_t largest_buffer = uint64_t{1} << 50;
  for (const uint64_t size : buffer.shape) {
    if (size > largest_buffer / buffer.bytes()) {
      throw Error(
          fmt::format("buffer '{}' is larger than {}, so it cannot fit in any device's memory",
                      spec.name, byte_size(largest_buffer)),
          spec.where);
    }
    buffer.count *= size;
  }
  return buffer;
}

std::vector<std::string> variable_symbols(const std::vector<PlannedBuffer>& buffers,
                                          const SourceFacts& source) {
  std::vector<std::string> symbols;
  for (const PlannedBuffer& buffer : buffers) {
    const VariableSignature* variable =
        buffer.is_variable ? find_variable(source, buffer.name) : nullptr;
    symbols.push_back(variable == nullptr ? "" : variable->symbol);
    if (variable != nullptr && (variable->type.bytes != buffer.bytes() ||
                                !holds_elements_of(variable->type, buffer.type))) {
      throw Error(
          fmt::format("buffer '{}' is {} × {} = {}, but the variable is {} of {}", buffer.name,
                      grouped(buffer.count), buffer.type.spelling, counted(buffer.bytes(), "byte"),
                      variable->type.spelling, counted(variable->type.bytes, "byte")),
          buffer.where);
    }
  }
  return symbols;
}

std::vector<size_t> fill_order(const std::vector<PlannedBuffer>& buffers) {
  std::vector<bool> seen(buffers.size());
  std::vector<size_t> order;
  for (size_t index = 0; index < buffers.size(); ++index) {
    visit(buffers, index, seen, order);
  }
  return order;
}

}  // namespace kernelpad
