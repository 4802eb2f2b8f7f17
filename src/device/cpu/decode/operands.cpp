// The part of Decoder that reads and writes operands.

#include <fmt/format.h>

#include "device/cpu/decode/decoder.h"
#include "device/cpu/instructions/definitions.h"
#include "ptx/constants.h"
#include "support/text.h"

namespace kernelpad::cpu {

using Kind = ptx::Operand::Kind;

const ptx::Operand& Decoder::operand(size_t index) {
  if (index >= operand_count()) {
    invalid(fmt::format("cannot take {}", counted(operand_count(), "operand")));
  }
  operands_read_ = std::max(operands_read_, index + 1);
  return instruction_->operands[index];
}

std::span<const ptx::Operand> Decoder::elements(size_t index, size_t count) {
  const ptx::Operand& whole = operand(index);
  const std::span parts =
      whole.kind == Kind::vector ? std::span(whole.parts) : std::span(&whole, 1);
  if (parts.size() != count) {
    invalid("has a vector of the wrong length");
  }
  return parts;
}

const ptx::Operand& Decoder::first_of_pair(size_t index) {
  const ptx::Operand& whole = operand(index);
  return whole.kind == Kind::pair ? whole.parts[0] : whole;
}

const ptx::Operand* Decoder::second_of_pair(size_t index) {
  const ptx::Operand& whole = operand(index);
  return whole.kind == Kind::pair ? &whole.parts[1] : nullptr;
}

Value Decoder::register_source(const ptx::Operand& operand) {
  const ptx::Type type = function_.registers[operand.index].type;
  if (!operand.name.empty() || type.bytes > sizeof(uint64_t)) {
    unsupported();
  }
  const Value value = registers_[operand.index];
  if (operand.negated && type != predicate_type) {
    invalid("negates a register that is not a predicate");
  }
  if (operand.value != 0) {
    return sum(value, constant(operand.value, type.bytes));
  }
  return operand.negated ? negation(value) : value;
}

Value Decoder::source(const ptx::Operand& operand, ptx::Type type) {
  switch (operand.kind) {
    case Kind::reg: {
      const Value value = register_source(operand);
      const ptx::Register& declared = function_.registers[operand.index];
      if (declared.type.bytes != type.bytes ||
          (declared.type == predicate_type) != (type == predicate_type)) {
        invalid(fmt::format("needs a .{} where it has {}, a .{}", name_of(type), declared.name,
                            name_of(declared.type)));
      }
      return value;
    }
    case Kind::integer:
    case Kind::float32:
    case Kind::float64:
      if (const std::optional<uint64_t> bits = ptx::constant_bits(operand, type)) {
        return constant(*bits, type.bytes);
      }
      break;
    case Kind::special:
      if (operand.value == 0 && type != predicate_type) {
        return resize(special_register(*this, operand.name), type.bytes);
      }
      break;
    case Kind::function:
      return constant(function_address(operand.index), type.bytes);
    default:
      if (space_of(operand) && type.bytes >= sizeof(uint32_t)) {
        const Place place = variable_place(operand);
        const Value base = resize(place.base, type.bytes);
        return place.offset == 0 ? base : sum(base, constant(place.offset, type.bytes));
      }
  }
  invalid(fmt::format("has an operand that cannot be a .{}", name_of(type)));
}

Value Decoder::narrowed_source(const ptx::Operand& operand, ptx::Type type) {
  if (operand.kind == Kind::reg && function_.registers[operand.index].type.bytes > type.bytes) {
    return resize(register_source(operand), type.bytes);
  }
  return source(operand, type);
}

void Decoder::assign(const ptx::Operand& operand, Value value) {
  if (operand.kind == Kind::sink) {
    return;
  }
  if (operand.kind != Kind::reg || operand.negated || operand.value != 0) {
    invalid("needs a register for its result");
  }
  move(register_source(operand), value);
}

void Decoder::assign_extended(const ptx::Operand& operand, Value value, ptx::Type type) {
  const unsigned bytes = operand.kind == Kind::reg ? bytes_of(registers_[operand.index]) : 0;
  assign(operand, bytes > type.bytes ? resize(value, bytes, type.is_signed()) : value);
}

Value Decoder::apply_to_operands(const LaneFunction& function, ptx::Type type) {
  std::vector<Value> arguments;
  for (const unsigned bytes : function.argument_bytes) {
    const ptx::Type other = bytes == sizeof(Flag) ? predicate_type : bits_type(bytes);
    arguments.push_back(source(arguments.size() + 1, bytes == type.bytes ? type : other));
  }
  return apply(function, arguments);
}

std::optional<ptx::Space> Decoder::space_of(const ptx::Operand& operand) const {
  switch (operand.kind) {
    case Kind::module_variable:
      return module().variables[operand.index].space;
    case Kind::frame_variable:
      return function_.variables[operand.index].space;
    case Kind::parameter:
    case Kind::result:
      return ptx::Space::parameter;
    default:
      return std::nullopt;
  }
}

// A pointer to one of a function's parameters is a local address.
Window Decoder::window_for(ptx::Space space) const {
  switch (space) {
    case ptx::Space::generic:
      return Window::generic;
    case ptx::Space::global:
    case ptx::Space::constant:
      return Window::global;
    case ptx::Space::shared:
      return Window::shared;
    case ptx::Space::local:
      return Window::local;
    case ptx::Space::parameter:
      return function_.entry ? Window::parameter : Window::local;
    default:
      unsupported();
  }
}

Place Decoder::frame_place(int64_t offset) {
  return {pinned(stack_top_slot), offset - frame_.top, Window::frame};
}

Place Decoder::variable_place(const ptx::Operand& variable) {
  if (variable.kind == Kind::module_variable) {
    return {constant(symbols_.variable_address(variable.index) + variable.value), 0,
            window_for(*space_of(variable))};
  }
  if (variable.kind == Kind::parameter && function_.entry) {
    return {constant<u64>(parameter_start + program().parameter_offsets[variable.index] +
                          variable.value),
            0, Window::parameter};
  }
  if (variable.kind != Kind::frame_variable) {
    return frame_place(
        (variable.kind == Kind::result ? frame_.results : frame_.parameters)[variable.index] +
        variable.value);
  }
  Place place = frame_place(frame_.variables[variable.index] + variable.value);
  place.window = space_of(variable) == ptx::Space::local ? Window::local : Window::frame;
  return place;
}

Place Decoder::place(const ptx::Operand& address, ptx::Space space) {
  if (address.kind != Kind::address || address.parts.size() != 1) {
    invalid("needs an address in square brackets");
  }
  const ptx::Operand& base = address.parts[0];
  if (const std::optional<ptx::Space> own = space_of(base)) {
    if (space != ptx::Space::generic && space != own) {
      invalid("names a variable of another state space");
    }
    Place place = variable_place(base);
    place.offset += address.value;
    return place;
  }
  const Window window = window_for(space);
  if (base.kind != Kind::reg || bytes_of(registers_[base.index]) != sizeof(uint32_t)) {
    return {source(base, type_of<u64>), address.value, window};
  }
  const bool short_addresses = window != Window::global && window != Window::generic;
  return {resize(source(base, type_of<u32>), short_addresses ? sizeof(u32) : sizeof(u64)),
          address.value, window};
}

}  // namespace kernelpad::cpu
