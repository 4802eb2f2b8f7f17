#include <algorithm>

#include "device/cpu/instructions/definitions.h"

namespace kernelpad::cpu {
namespace {

template <typename T>
using DoubleWidthUnsigned =
    std::conditional_t<sizeof(T) == 8, __uint128_t, UnsignedOfSize<2 * sizeof(T)>>;
template <typename T>
using DoubleWidthSigned = std::conditional_t<sizeof(T) == 8, __int128_t,
                                             std::make_signed_t<UnsignedOfSize<2 * sizeof(T)>>>;
template <typename T>
using DoubleWidth =
    std::conditional_t<std::is_signed_v<T>, DoubleWidthSigned<T>, DoubleWidthUnsigned<T>>;

constexpr Types<s32, u32> only_32_bits;

s32 saturated(s64 value) {
  return std::clamp<s64>(value, INT32_MIN, INT32_MAX);
}

// The ends of add.cc, addc, sub.cc, subc, mad.cc and madc. As in a GPU's adder, a - b is a + ~b +
// 1, so after a subtraction the carry is set if there was no borrow.
template <bool subtracts>
void finish_with_carry(Decoder& decoder, ptx::Type type, Value a, Value b, bool writes_carry) {
  const bool reads_carry = decoder.instruction().opcode.ends_with('c');
  const std::vector arguments = {a, b,
                                 reads_carry ? decoder.carry() : decoder.constant<Flag>(subtracts)};
  const Overloads result = overloads(long_words, []<typename T>(T x, T y, Flag carry) -> T {
    return x + (subtracts ? ~y : y) + carry;
  });
  const Overloads carry_out = overloads(long_words, []<typename T>(T x, T y, Flag carry) -> Flag {
    const T added = subtracts ? ~y : y;
    return added > ~x || (added == ~x && carry != 0);
  });
  const Value value = decoder.apply(decoder.choose(result, type), arguments);
  if (writes_carry) {
    decoder.move(decoder.carry(), decoder.apply(decoder.choose(carry_out, type), arguments));
  }
  decoder.assign(0, value);
}

template <bool subtracts>
void add_or_subtract(Decoder& decoder) {
  const bool writes_carry = decoder.modifiers.take("cc");
  if (writes_carry || decoder.instruction().opcode.ends_with('c')) {
    const ptx::Type type = decoder.take_type();
    finish_with_carry<subtracts>(decoder, type, decoder.source(1, type), decoder.source(2, type),
                                 writes_carry);
  } else if (decoder.modifiers.take("sat")) {
    decoder.define<Form::serial>(Types<s32>(), []<typename T>(T a, T b) -> T {
      return saturated(subtracts ? s64{a} - b : s64{a} + b);
    });
  } else {
    decoder.define<Form::linear>(
        words, []<typename T>(T a, T b) -> T { return subtracts ? a - b : a + b; });
  }
}

Overloads products(Decoder& decoder, std::string_view part) {
  if (part == "lo") {
    return overloads<Form::product>(words, []<typename T>(T a, T b) -> T { return a * b; });
  }
  if (part == "hi") {
    return overloads(
        integers, []<typename T>(T a, T b) -> T { return DoubleWidth<T>{a} * b >> 8 * sizeof(T); });
  }
  if (part != "wide") {
    decoder.unsupported();
  }
  return overloads<Form::product>(
      Types<s16, s32, u16, u32>(),
      []<typename T>(T a, T b) -> DoubleWidth<T> { return DoubleWidth<T>{a} * b; });
}

Overloads products_of_24_bits(Decoder& decoder, std::string_view part) {
  if (part == "lo") {
    return overloads(only_32_bits,
                     []<typename T>(T a, T b) -> T { return (a << 8 >> 8) * (b << 8 >> 8); });
  }
  if (part != "hi") {
    decoder.unsupported();
  }
  return overloads(only_32_bits, []<typename T>(T a, T b) -> T {
    return DoubleWidth<T>{a << 8 >> 8} * (b << 8 >> 8) >> 16;
  });
}

template <Overloads (*product)(Decoder&, std::string_view)>
void multiply(Decoder& decoder) {
  const Overloads functions = product(decoder, decoder.modifiers.take_one_of({"lo", "hi", "wide"}));
  const ptx::Type type = decoder.take_type();
  decoder.assign(0, decoder.apply_to_operands(decoder.choose(functions, type), type));
}

template <Overloads (*product)(Decoder&, std::string_view)>
void multiply_add(Decoder& decoder) {
  const std::string_view part = decoder.modifiers.take_one_of({"lo", "hi", "wide"});
  const bool writes_carry = decoder.modifiers.take("cc");
  if (!writes_carry && decoder.instruction().opcode == "mad" && part == "lo") {
    decoder.define<Form::product>(words, []<typename T>(T a, T b, T c) -> T { return a * b + c; });
    return;
  }
  const bool saturates = part == "hi" && !writes_carry && decoder.modifiers.take("sat");
  const ptx::Type type = decoder.take_type();
  const Value first = decoder.apply_to_operands(decoder.choose(product(decoder, part), type), type);
  const Value second = decoder.source(3, bits_type(decoder.bytes_of(first)));
  if (saturates) {
    decoder.assign(
        0, decoder.compute<Form::serial>([](s32 a, s32 b) -> s32 { return saturated(s64{a} + b); },
                                         first, second));
  } else if (writes_carry || decoder.instruction().opcode == "madc") {
    finish_with_carry<false>(decoder, type, first, second, writes_carry);
  } else {
    decoder.assign(0, decoder.sum(first, second));
  }
}

// PTX leaves division by zero open. Here it gives all ones, and must not trap.
template <bool remainder>
void divide(Decoder& decoder) {
  decoder.define(integers, []<typename T>(T a, T b) -> T {
    // Doubles hold narrower quotients exactly enough, and have vector instructions for them.
    using Number = std::conditional_t<sizeof(T) < 8, double, T>;
    const bool negates = std::is_signed_v<T> && b == static_cast<T>(-1);
    const T divisor = b == 0 || negates ? 1 : b;
    const auto quotient = static_cast<T>(static_cast<Number>(a) / static_cast<Number>(divisor));
    const T result = remainder ? a - quotient * divisor : quotient * (negates ? b : 1);
    return b == 0 ? ~T{0} : result;
  });
}

template <bool greatest>
void extreme(Decoder& decoder) {
  if (decoder.modifiers.take("relu")) {
    decoder.define<Form::serial>(Types<s32>(), []<typename T>(T a, T b) -> T {
      return std::max((a > b) == greatest ? a : b, 0);
    });
  } else {
    decoder.define(integers, []<typename T>(T a, T b) -> T { return (a > b) == greatest ? a : b; });
  }
}

// dp4a and dp2a. `how` has the signedness of a and b in bits 0 and 1, and b's first byte above.
template <unsigned parts>
void dot_product(Decoder& decoder) {
  const u32 first_byte = parts == 2 && decoder.modifiers.take_one_of({"lo", "hi"}) == "hi" ? 2 : 0;
  const ptx::Type a_type = decoder.take_type();
  const ptx::Type b_type = decoder.take_type();
  const auto sum = [](u32 a, u32 b, u32 c, u32 how) -> u32 {
    const auto field = [](u32 word, u32 index, u32 width, bool is_signed) -> u32 {
      const u32 top = word << (32 - width * (index + 1));
      return is_signed ? static_cast<s32>(top) >> (32 - width) : top >> (32 - width);
    };
    for (u32 part = 0; part < parts; ++part) {
      c += field(a, part, 32 / parts, (how & 1) != 0) *
           field(b, part + (how >> 2 & 2), 8, (how & 2) != 0);
    }
    return c;
  };
  const u32 how = u32{a_type.is_signed()} | u32{b_type.is_signed()} << 1 | first_byte << 2;
  decoder.assign(
      0, decoder.compute<Form::serial>(sum, decoder.source(1, a_type), decoder.source(2, b_type),
                                       decoder.source(3, type_of<u32>), decoder.constant(how)));
}

constexpr Definition definitions[] = {
    {"add", add_or_subtract<false>},
    {"addc", add_or_subtract<false>},
    {"sub", add_or_subtract<true>},
    {"subc", add_or_subtract<true>},
    {"mul", multiply<products>},
    {"mul24", multiply<products_of_24_bits>},
    {"mad", multiply_add<products>},
    {"madc", multiply_add<products>},
    {"mad24", multiply_add<products_of_24_bits>},
    {"div", divide<false>},
    {"rem", divide<true>},
    {"min", extreme<false>},
    {"max", extreme<true>},
    {"dp2a", dot_product<2>},
    {"dp4a", dot_product<4>},
    {"neg",
     [](Decoder& decoder) {
       decoder.define<Form::linear>(signed_words, []<typename T>(T a) -> T { return -a; });
     }},
    {"abs",
     [](Decoder& decoder) {
       decoder.define(signed_words, []<typename T>(T a) -> T { return a < 0 ? -a : a; });
     }},
    {"sad",
     [](Decoder& decoder) {
       decoder.define<Form::serial>(
           integers, []<typename T>(T a, T b, T c) -> T { return c + (a < b ? b - a : a - b); });
     }},
};

}  // namespace

Definitions integer_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu
