#include "device/cpu/instructions/float_steps.h"

#include <xmmintrin.h>

#include "device/cpu/instructions/float_formats.h"

namespace kernelpad::cpu {
namespace {

// No op between two of these throws or leaves the wave, so the mode never leaks.
const Op* set_rounding(Wave& /*wave*/, const Op& op) {
  _MM_SET_ROUNDING_MODE(static_cast<unsigned>(op.constant));
  return &op + 1;
}

}  // namespace

Value apply_to_float(Decoder& decoder, Overloads functions, Value value) {
  return decoder.apply(
      decoder.choose(functions,
                     decoder.bytes_of(value) == sizeof(float) ? type_of<float> : type_of<double>),
      {value});
}

bool is_small_float(ptx::Type type) {
  return type.is_float() && part_type(type).bytes == 2;
}

ptx::Type part_type(ptx::Type type) {
  return type.packed ? ptx::Type{type.kind, 2} : type;
}

std::vector<Value> parts_of(Decoder& decoder, Value value, ptx::Type type) {
  if (!type.packed) {
    return {value};
  }
  return {decoder.resize(value, 2),
          decoder.compute([](u32 pair) -> u16 { return pair >> 16; }, value)};
}

Value joined(Decoder& decoder, const std::vector<Value>& parts) {
  if (parts.size() == 1) {
    return parts[0];
  }
  return decoder.compute([](u16 low, u16 high) -> u32 { return low | u32{high} << 16; }, parts[0],
                         parts[1]);
}

Value widen(Decoder& decoder, Value value, ptx::Type type) {
  if (type.kind == ptx::TypeKind::brain_floating) {
    return decoder.compute([](u16 bits) -> float { return BrainFloat::widened(bits); }, value);
  }
  return type.bytes > 2
             ? value
             : decoder.compute([](u16 bits) -> float { return canonical(Half::widened(bits)); },
                               value);
}

Value round_to(Decoder& decoder, Value value, ptx::Type type) {
  if (type.kind == ptx::TypeKind::brain_floating) {
    return apply_to_float(
        decoder,
        overloads(floats, []<typename T>(T wide) -> u16 { return BrainFloat::narrowed(wide); }),
        value);
  }
  if (type.bytes == 2) {
    return apply_to_float(
        decoder, overloads(floats, []<typename T>(T wide) -> u16 { return Half::narrowed(wide); }),
        value);
  }
  if (type.bytes == decoder.bytes_of(value)) {
    return value;
  }
  if (type.bytes == sizeof(float)) {
    return decoder.compute([](double wide) -> float { return canonical(static_cast<float>(wide)); },
                           value);
  }
  return decoder.compute([](float narrow) -> double { return narrow; }, value);
}

Value flush(Decoder& decoder, Value value, ptx::Type type) {
  if (type.bytes > 2) {
    return apply_to_float(
        decoder, overloads(floats, []<typename T>(T number) -> T { return flushed(number); }),
        value);
  }
  const u16 exponent_bits =
      type.kind == ptx::TypeKind::floating ? Half::infinity : BrainFloat::infinity;
  return decoder.compute(
      [](u16 bits, u16 exponent) -> u16 { return (bits & exponent) == 0 ? bits & 0x8000 : bits; },
      value, decoder.constant(exponent_bits));
}

Value saturate(Decoder& decoder, Value value) {
  const Overloads clamp = overloads(floats, []<typename T>(T number) -> T {
    const T positive = number > 0 ? number : 0;
    return positive < 1 ? positive : 1;
  });
  return apply_to_float(decoder, clamp, value);
}

Value rectify(Decoder& decoder, Value value) {
  return apply_to_float(
      decoder,
      overloads(floats, []<typename T>(T number) -> T { return number <= 0 ? 0 : number; }), value);
}

std::string_view take_rounding(Decoder& decoder) {
  return decoder.modifiers.take_one_of({"rn", "rz", "rm", "rp"});
}

Value with_rounding(Decoder& decoder, std::string_view rounding,
                    const std::function<Value()>& compute) {
  if (rounding.empty() || rounding == "rn") {
    return compute();
  }
  const unsigned directed = rounding == "rm" ? _MM_ROUND_DOWN : _MM_ROUND_UP;
  decoder.emit({set_rounding}).constant = rounding == "rz" ? _MM_ROUND_TOWARD_ZERO : directed;
  const size_t first = decoder.steps().size();
  const Value result = compute();
  for (Step& step : std::span(decoder.steps()).subspan(first)) {
    step.pure = false;
  }
  decoder.emit({set_rounding}).constant = _MM_ROUND_NEAREST;
  return result;
}

}  // namespace kernelpad::cpu
