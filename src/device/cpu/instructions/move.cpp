#include "device/cpu/instructions/definitions.h"

namespace kernelpad::cpu {
namespace {

using Kind = ptx::Operand::Kind;

template <typename T>
using Twice = UnsignedOfSize<2 * sizeof(T)>;

constexpr Types<u8, u16, u32> halves;

void check_parts(Decoder& decoder, ptx::Type type, size_t parts) {
  if ((parts != 2 && parts != 4) || parts > type.bytes) {
    decoder.invalid("needs a vector of two or four parts");
  }
}

Value pack(Decoder& decoder, std::span<const ptx::Operand> parts, ptx::Type part) {
  if (parts.size() == 1) {
    return decoder.narrowed_source(parts[0], part);
  }
  const Value low = pack(decoder, parts.first(parts.size() / 2), part);
  const Value high = pack(decoder, parts.last(parts.size() / 2), part);
  const Overloads join = overloads(
      halves, []<typename T>(T a, T b) -> Twice<T> { return a | Twice<T>{b} << 8 * sizeof(T); });
  return decoder.apply(decoder.choose(join, bits_type(decoder.bytes_of(low))), {low, high});
}

void unpack(Decoder& decoder, std::span<const ptx::Operand> parts, Value whole) {
  if (parts.size() == 1) {
    decoder.assign(parts[0], whole);
    return;
  }
  const ptx::Type half = bits_type(decoder.bytes_of(whole) / 2);
  const Overloads upper =
      overloads(halves, []<typename T>(Twice<T> both) -> T { return both >> 8 * sizeof(T); });
  unpack(decoder, parts.first(parts.size() / 2), decoder.resize(whole, half.bytes));
  unpack(decoder, parts.last(parts.size() / 2),
         decoder.apply(decoder.choose(upper, half), {whole}));
}

// Through copies, since a vector may be moved onto its own registers in another order.
void move_vector(Decoder& decoder, ptx::Type type, size_t count) {
  std::vector<Value> copies;
  for (const ptx::Operand& element : decoder.elements(1, count)) {
    copies.push_back(decoder.variable(type.bytes));
    decoder.move(copies.back(), decoder.source(element, type));
  }
  for (size_t part = 0; part < count; ++part) {
    decoder.assign(decoder.elements(0, count)[part], copies[part]);
  }
}

void move(Decoder& decoder) {
  const size_t count = decoder.modifiers.take_vector_length();
  const ptx::Type type = decoder.take_type();
  const ptx::Operand& to = decoder.operand(0);
  const ptx::Operand& from = decoder.operand(1);
  if (count > 1) {
    move_vector(decoder, type, count);
  } else if (from.kind == Kind::vector) {
    check_parts(decoder, type, from.parts.size());
    decoder.assign(to, pack(decoder, from.parts, bits_type(type.bytes / from.parts.size())));
  } else if (to.kind == Kind::vector) {
    check_parts(decoder, type, to.parts.size());
    unpack(decoder, to.parts, decoder.source(from, type));
  } else {
    decoder.assign(to, decoder.source(from, type));
  }
}

void convert_address(Decoder& decoder) {
  const bool from_generic = decoder.modifiers.take("to");
  const ptx::Space space = decoder.modifiers.take_space();
  if (!decoder.modifiers.take("u64") || space == ptx::Space::generic) {
    decoder.unsupported();
  }
  const Value address = decoder.source(1, type_of<u64>);
  const u64 start = window_start(decoder.window_for(space));
  decoder.assign(0, start == 0
                        ? address
                        : decoder.sum(address, decoder.constant(from_generic ? -start : start)));
}

// Constant variables are in global memory here, so nothing could tell .const.
void is_in_space(Decoder& decoder) {
  const ptx::Space space = decoder.modifiers.take_space();
  if (space == ptx::Space::generic || space == ptx::Space::constant) {
    decoder.unsupported();
  }
  const Window window =
      space == ptx::Space::parameter ? Window::parameter : decoder.window_for(space);
  const auto is_in = [](u64 address, u8 wanted) -> Flag {
    const Window found = window_of(address);
    const bool within_global =
        found == Window::parameter && static_cast<Window>(wanted) == Window::global;
    return found == static_cast<Window>(wanted) || within_global;
  };
  decoder.assign(0, decoder.compute<Form::serial>(is_in, decoder.source(1, type_of<u64>),
                                                  decoder.constant(window)));
}

constexpr Definition definitions[] = {
    {"mov", move},
    {"cvta", convert_address},
    {"isspacep", is_in_space},
};

}  // namespace

Definitions move_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu
