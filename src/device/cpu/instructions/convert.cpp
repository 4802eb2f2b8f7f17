#include <cmath>
#include <limits>

#include "device/cpu/instructions/definitions.h"
#include "device/cpu/instructions/float_formats.h"
#include "device/cpu/instructions/float_steps.h"

namespace kernelpad::cpu {
namespace {

struct Conversion {
  std::string_view rounding;
  std::string_view to_whole;  // "rni" and the like
  bool flushes = false;
  bool saturates = false;
  bool rectifies = false;
  ptx::Type to;
  ptx::Type from;
};

// Into the range of `to`, from an integer of any type.
Value clamp_integer(Decoder& decoder, Value value, ptx::Type from, ptx::Type to) {
  const u64 greatest = low_bytes(UINT64_MAX, to.bytes) >> (to.is_signed() ? 1 : 0);
  const s64 least = to.is_signed() ? ~greatest : 0;
  const Overloads clamp = overloads<Form::serial>(
      Types<s64, u64>(), []<typename T>(T number, s64 low, u64 high) -> u64 {
        if (std::cmp_less(number, low)) {
          return low;
        }
        return std::cmp_greater(number, high) ? high : number;
      });
  const Value wide = decoder.resize(value, sizeof(u64), from.is_signed());
  return decoder.resize(decoder.apply(decoder.choose(clamp, {from.kind, 8}),
                                      {wide, decoder.constant(least), decoder.constant(greatest)}),
                        to.bytes);
}

Value round_to_whole(Decoder& decoder, Value value, std::string_view mode) {
  Overloads functions =
      overloads(floats, []<typename T>(T a) -> T { return canonical(std::nearbyint(a)); });
  if (mode == "rzi") {
    functions = overloads(floats, []<typename T>(T a) -> T { return canonical(std::trunc(a)); });
  } else if (mode == "rmi") {
    functions = overloads(floats, []<typename T>(T a) -> T { return canonical(std::floor(a)); });
  } else if (mode == "rpi") {
    functions = overloads(floats, []<typename T>(T a) -> T { return canonical(std::ceil(a)); });
  }
  return apply_to_float(decoder, functions, value);
}

// Towards zero, and into range. NaN gives 0, or just the top bit where either type has 64 bits.
template <typename Float>
Overloads truncations() {
  return overloads(long_integers, []<typename T>(Float a) -> T {
    using Limits = std::numeric_limits<T>;
    constexpr auto too_high = 2 * static_cast<Float>(u64{1} << (Limits::digits - 1));
    constexpr auto lowest = static_cast<Float>(Limits::min());
    constexpr T for_nan = sizeof(Float) == 8 || sizeof(T) == 8 ? T{1} << (8 * sizeof(T) - 1) : 0;
    const Float raised = a > lowest ? a : lowest;
    const T whole = static_cast<T>(raised < too_high ? raised : 0);
    const T limited = a >= too_high ? Limits::max() : whole;
    return std::isnan(a) ? for_nan : limited;
  });
}

Value float_to_integer(Decoder& decoder, Value value, const Conversion& conversion) {
  const ptx::Type to = conversion.to;
  const ptx::Type wide = {to.kind, std::max<uint8_t>(to.bytes, sizeof(u32))};
  const Value whole =
      conversion.to_whole == "rzi" ? value : round_to_whole(decoder, value, conversion.to_whole);
  const bool from_double = decoder.bytes_of(value) == sizeof(double);
  const Value integer = decoder.apply(
      decoder.choose(from_double ? truncations<double>() : truncations<float>(), wide), {whole});
  if (to == wide) {
    return integer;
  }
  const Value clamped = clamp_integer(decoder, integer, wide, to);
  if (!from_double) {
    return clamped;
  }
  const Overloads top_bit_for_nan =
      overloads<Form::serial>(Types<u8, u16>(), []<typename T>(T result, double a) -> T {
        return std::isnan(a) ? 1 << (8 * sizeof(T) - 1) : result;
      });
  return decoder.apply(decoder.choose(top_bit_for_nan, to), {clamped, value});
}

template <typename Float>
Overloads from_integers() {
  return overloads(long_integers, []<typename T>(T a) -> Float { return static_cast<Float>(a); });
}

// To a double if the result is 16 bits, so that only the last step rounds.
Value integer_to_float(Decoder& decoder, Value value, const Conversion& conversion) {
  const ptx::Type wide = {conversion.from.kind,
                          std::max<uint8_t>(conversion.from.bytes, sizeof(u32))};
  value = decoder.resize(value, wide.bytes, wide.is_signed());
  if (wide.bytes == sizeof(u64) && conversion.to.bytes == 2) {
    const Overloads to_53_bits =
        overloads<Form::serial>(Types<s64, u64>(), []<typename T>(T a) -> T {
          const bool fits = std::cmp_less(a, s64{1} << 53) && std::cmp_greater(a, -(s64{1} << 53));
          return fits || (a & 0x7FF) == 0 ? a : (a & ~T{0x7FF}) | 0x800;
        });
    value = decoder.apply(decoder.choose(to_53_bits, wide), {value});
  }
  const bool to_single = conversion.to == type_of<float>;
  value = decoder.apply(
      decoder.choose(to_single ? from_integers<float>() : from_integers<double>(), wide), {value});
  if (wide.is_signed() || conversion.rounding != "rm") {
    return value;
  }
  // Rounding down, x86's sequences for unsigned integers turn 0 into -0. In one op with the
  // conversion, the compiler would drop this.
  const Overloads magnitude =
      overloads<Form::serial>(floats, []<typename T>(T a) -> T { return std::abs(a); });
  return apply_to_float(decoder, magnitude, value);
}

Value to_float(Decoder& decoder, Value value, const Conversion& conversion) {
  const ptx::Type to = part_type(conversion.to);
  const Value result = with_rounding(decoder, conversion.rounding, [&] {
    Value number =
        conversion.from.is_float() ? value : integer_to_float(decoder, value, conversion);
    number =
        conversion.to_whole.empty() ? number : round_to_whole(decoder, number, conversion.to_whole);
    number = conversion.saturates ? saturate(decoder, number) : number;
    return round_to(decoder, conversion.rectifies ? rectify(decoder, number) : number, to);
  });
  return conversion.flushes && to == type_of<float> ? flush(decoder, result, to) : result;
}

Value convert_operand(Decoder& decoder, size_t index, const Conversion& conversion) {
  const ptx::Type from = conversion.from;
  Value value = decoder.narrowed_source(decoder.operand(index), from);
  if (from.is_float()) {
    value = widen(
        decoder, conversion.flushes && from == type_of<float> ? flush(decoder, value, from) : value,
        from);
  }
  if (conversion.to.is_float()) {
    return to_float(decoder, value, conversion);
  }
  if (from.is_float()) {
    return float_to_integer(decoder, value, conversion);
  }
  return conversion.saturates ? clamp_integer(decoder, value, from, conversion.to)
                              : decoder.resize(value, conversion.to.bytes, from.is_signed());
}

void convert(Decoder& decoder) {
  const Conversion conversion = {
      .rounding = take_rounding(decoder),
      .to_whole = decoder.modifiers.take_one_of({"rni", "rzi", "rmi", "rpi"}),
      .flushes = decoder.modifiers.take("ftz"),
      .saturates = decoder.modifiers.take("sat"),
      .rectifies = decoder.modifiers.take("relu"),
      .to = decoder.take_type(),
      .from = decoder.take_type(),
  };
  const auto [to, from] = std::pair(conversion.to, conversion.from);
  if (from.packed || from == predicate_type || to == predicate_type ||
      (conversion.rectifies && !to.is_float())) {
    decoder.unsupported();
  }
  if (from.is_float() && !to.is_float() && conversion.to_whole.empty()) {
    decoder.invalid("needs one of .rni, .rzi, .rmi and .rpi");
  }
  std::vector<Value> parts = {convert_operand(decoder, 1, conversion)};
  if (to.packed) {  // the first operand is the upper half
    parts.insert(parts.begin(), convert_operand(decoder, 2, conversion));
  }
  decoder.assign_extended(decoder.operand(0), joined(decoder, parts), to);
}

constexpr Definition definitions[] = {{"cvt", convert}};

}  // namespace

Definitions convert_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu
