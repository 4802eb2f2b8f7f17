#include <cmath>

#include "device/cpu/instructions/definitions.h"
#include "device/cpu/instructions/float_formats.h"
#include "device/cpu/instructions/float_steps.h"

namespace kernelpad::cpu {
namespace {

// A whole instruction of any floating-point type, with its modifiers. 16-bit types use the function
// for floats, unless they have their own.
void operate(Decoder& decoder, Overloads functions, const LaneFunction* for_small = nullptr) {
  const std::string_view rounding = take_rounding(decoder);
  const bool flushes = decoder.modifiers.take("ftz");
  const bool saturates = decoder.modifiers.take("sat");
  const bool rectifies = decoder.modifiers.take("relu");
  const ptx::Type type = decoder.take_type();
  const ptx::Type part = part_type(type);
  const bool small = is_small_float(type);
  const LaneFunction& function = small && for_small != nullptr
                                     ? *for_small
                                     : decoder.choose(functions, small ? type_of<float> : type);

  std::vector<std::vector<Value>> arguments(type.packed ? 2 : 1);
  for (size_t index = 1; index <= function.argument_bytes.size(); ++index) {
    const std::vector<Value> parts = parts_of(decoder, decoder.source(index, type), type);
    for (size_t which = 0; which < parts.size(); ++which) {
      arguments[which].push_back(
          widen(decoder, flushes ? flush(decoder, parts[which], part) : parts[which], part));
    }
  }
  std::vector<Value> results;
  for (const std::vector<Value>& each : arguments) {
    const Value result = with_rounding(decoder, rounding, [&] {
      Value value = decoder.apply(function, each);
      value = saturates ? saturate(decoder, value) : value;
      return round_to(decoder, rectifies ? rectify(decoder, value) : value, part);
    });
    results.push_back(flushes ? flush(decoder, result, part) : result);
  }
  decoder.assign(0, joined(decoder, results));
}

template <typename Lambda>
void exact(Decoder& decoder, Lambda lambda) {
  operate(decoder, overloads(floats, lambda));
}

// The C library's answer is within the error that PTX allows for each of these.
template <typename Lambda>
void approximate(Decoder& decoder, Lambda lambda) {
  if (!decoder.modifiers.take("approx")) {
    decoder.unsupported();
  }
  operate(decoder, overloads<Form::serial>(single, lambda));
}

void fused_multiply_add(Decoder& decoder) {
  // The sum is rounded to an odd double if it is inexact, so that rounding it again is right.
  const LaneFunction for_small = lane_function([](float a, float b, float c) -> double {
    const double product = double{a} * b;
    const double sum = product + c;
    const double from_c = sum - product;
    const double error = (product - (sum - from_c)) + (c - from_c);
    const u64 towards_zero = bits_of(sum) - ((bits_of(sum) ^ bits_of(error)) >> 63);
    return std::abs(error) > 0 ? from_bits<double>(towards_zero | 1) : sum;
  });
  operate(decoder,
          overloads(floats,
                    []<typename T>(T a, T b, T c) -> T { return canonical(std::fma(a, b, c)); }),
          &for_small);
}

void divide(Decoder& decoder) {
  if (decoder.modifiers.take_one_of({"approx", "full"}) == "approx") {
    // It multiplies by a reciprocal, which is zero for the largest divisors.
    operate(decoder, overloads(single, []<typename T>(T a, T b) -> T {
              return canonical(std::abs(b) > 0x1p126F ? a * std::copysign(T{0}, b) : a / b);
            }));
  } else {
    exact(decoder, []<typename T>(T a, T b) -> T { return canonical(a / b); });
  }
}

// NaN counts as a missing value unless .NaN is given, and -0 is less than +0.
template <bool greatest, bool keeps_nan>
Overloads extremes() {
  return overloads(floats, []<typename T>(T a, T b) -> T {
    const T of_equals = from_bits<T>(greatest ? bits_of(a) & bits_of(b) : bits_of(a) | bits_of(b));
    const bool first_wins = (greatest ? a > b : a < b) || std::isnan(keeps_nan ? a : b);
    const T chosen = first_wins ? a : b;
    return canonical(a == b ? of_equals : chosen);
  });
}

template <bool greatest>
void extreme(Decoder& decoder) {
  if (decoder.operand_count() > 3) {
    decoder.unsupported();
  }
  operate(decoder,
          decoder.modifiers.take("NaN") ? extremes<greatest, true>() : extremes<greatest, false>());
}

void test_class(Decoder& decoder) {
  constexpr u32 nan = 1 << FP_NAN;
  constexpr u32 infinite = 1 << FP_INFINITE;
  const auto classes = decoder.take_choice<u32>({{"finite", ~(nan | infinite)},
                                                 {"infinite", infinite},
                                                 {"number", ~nan},
                                                 {"notanumber", nan},
                                                 {"normal", 1 << FP_NORMAL | 1 << FP_ZERO},
                                                 {"subnormal", 1 << FP_SUBNORMAL}});
  const ptx::Type type = decoder.take_type();
  const Overloads test = overloads<Form::serial>(
      floats, []<typename T>(T a, u32 set) -> Flag { return set >> std::fpclassify(a) & 1; });
  decoder.assign(0, decoder.apply(decoder.choose(test, type),
                                  {decoder.source(1, type), decoder.constant(classes)}));
}

// For those whose exact answer serves as the approximate one too.
template <typename Lambda>
void exact_or_approximate(Decoder& decoder, Lambda lambda) {
  decoder.modifiers.take("approx");
  exact(decoder, lambda);
}

constexpr Definition definitions[] = {
    {"add",
     [](Decoder& decoder) {
       exact(decoder, []<typename T>(T a, T b) -> T { return canonical(a + b); });
     }},
    {"sub",
     [](Decoder& decoder) {
       exact(decoder, []<typename T>(T a, T b) -> T { return canonical(a - b); });
     }},
    {"mul",
     [](Decoder& decoder) {
       exact(decoder, []<typename T>(T a, T b) -> T { return canonical(a * b); });
     }},
    {"fma", fused_multiply_add},
    {"mad", fused_multiply_add},
    {"div", divide},
    {"min", extreme<false>},
    {"max", extreme<true>},
    {"abs",
     [](Decoder& decoder) { exact(decoder, []<typename T>(T a) -> T { return std::abs(a); }); }},
    {"neg", [](Decoder& decoder) { exact(decoder, []<typename T>(T a) -> T { return -a; }); }},
    {"copysign",
     [](Decoder& decoder) {
       exact(decoder, []<typename T>(T a, T b) -> T { return std::copysign(b, a); });
     }},
    {"testp", test_class},
    {"rcp",
     [](Decoder& decoder) {
       exact_or_approximate(decoder, []<typename T>(T a) -> T { return canonical(1 / a); });
     }},
    {"sqrt",
     [](Decoder& decoder) {
       exact_or_approximate(decoder, []<typename T>(T a) -> T { return canonical(std::sqrt(a)); });
     }},
    {"rsqrt",
     [](Decoder& decoder) {
       exact_or_approximate(decoder,
                            []<typename T>(T a) -> T { return canonical(1 / std::sqrt(a)); });
     }},
    {"sin",
     [](Decoder& decoder) {
       approximate(decoder, []<typename T>(T a) -> T { return canonical(std::sin(a)); });
     }},
    {"cos",
     [](Decoder& decoder) {
       approximate(decoder, []<typename T>(T a) -> T { return canonical(std::cos(a)); });
     }},
    {"tanh",
     [](Decoder& decoder) {
       approximate(decoder, []<typename T>(T a) -> T { return canonical(std::tanh(a)); });
     }},
    {"lg2",
     [](Decoder& decoder) {
       approximate(decoder, []<typename T>(T a) -> T { return canonical(std::log2(a)); });
     }},
    {"ex2",
     [](Decoder& decoder) {
       approximate(decoder, []<typename T>(T a) -> T { return canonical(std::exp2(a)); });
     }},
};

}  // namespace

Definitions float_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu
