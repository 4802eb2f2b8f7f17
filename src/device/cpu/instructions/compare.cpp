#include <cmath>

#include "device/cpu/instructions/definitions.h"
#include "device/cpu/instructions/float_formats.h"
#include "device/cpu/instructions/float_steps.h"

namespace kernelpad::cpu {
namespace {

enum class Test { equal, unequal, less, at_most, ordered };

// Every comparison is one of a few tests, perhaps with its operands swapped or its answer inverted.
struct Comparison {
  std::string_view name;
  Test test;
  bool swapped = false;
  bool inverted = false;
};

using enum Test;

constexpr Comparison comparisons[] = {
    {"eq", equal},
    {"ne", unequal},
    {"lt", less},
    {"le", at_most},
    {"gt", less, true},
    {"ge", at_most, true},
    {"lo", less},
    {"ls", at_most},
    {"hi", less, true},
    {"hs", at_most, true},
    {"equ", unequal, false, true},
    {"neu", equal, false, true},
    {"ltu", at_most, true, true},
    {"leu", less, true, true},
    {"gtu", at_most, false, true},
    {"geu", less, false, true},
    {"num", ordered},
    {"nan", ordered, false, true},
};

Overloads integer_tests(Test test) {
  switch (test) {
    case equal:
      return overloads<Form::ordering>(words, []<typename T>(T a, T b) -> Flag { return a == b; });
    case unequal:
      return overloads<Form::ordering>(words, []<typename T>(T a, T b) -> Flag { return a != b; });
    case less:
      return overloads<Form::ordering>(integers,
                                       []<typename T>(T a, T b) -> Flag { return a < b; });
    case at_most:
      return overloads<Form::ordering>(integers,
                                       []<typename T>(T a, T b) -> Flag { return a <= b; });
    default:
      return {};
  }
}

Overloads float_tests(Test test) {
  switch (test) {
    case equal:
      return overloads(floats, []<typename T>(T a, T b) -> Flag { return a == b; });
    case unequal:
      return overloads(floats,
                       []<typename T>(T a, T b) -> Flag { return std::islessgreater(a, b); });
    case less:
      return overloads(floats, []<typename T>(T a, T b) -> Flag { return a < b; });
    case at_most:
      return overloads(floats, []<typename T>(T a, T b) -> Flag { return a <= b; });
    default:
      return overloads(floats,
                       []<typename T>(T a, T b) -> Flag { return !std::isunordered(a, b); });
  }
}

// What setp and set share.
class Comparer {
 public:
  explicit Comparer(Decoder& decoder)
      : decoder_(decoder),
        comparison_(std::ranges::find_if(
            comparisons,
            [&](const Comparison& each) { return decoder.modifiers.take(each.name); })),
        combination_(decoder.modifiers.take_one_of({"and", "or", "xor"})),
        flushes_(decoder.modifiers.take("ftz")) {
    if (comparison_ == std::end(comparisons)) {
      decoder.unsupported();
    }
  }

  // A flag for each value in a register of `type`.
  std::vector<Value> compare(ptx::Type type) {
    const std::vector<Value> left =
        parts_of(decoder_, decoder_.source(comparison_->swapped ? 2 : 1, type), type);
    const std::vector<Value> right =
        parts_of(decoder_, decoder_.source(comparison_->swapped ? 1 : 2, type), type);
    const Overloads tests =
        type.is_float() ? float_tests(comparison_->test) : integer_tests(comparison_->test);
    const LaneFunction& test = decoder_.choose(tests, is_small_float(type) ? type_of<float> : type);
    std::vector<Value> flags;
    for (size_t part = 0; part < left.size(); ++part) {
      const Value flag = decoder_.apply(
          test, {prepared(left[part], part_type(type)), prepared(right[part], part_type(type))});
      flags.push_back(comparison_->inverted ? decoder_.negation(flag) : flag);
    }
    return flags;
  }

  Value combine(Value flag) {
    if (combination_.empty()) {
      return flag;
    }
    const Flag least = combination_ == "and" ? 2 : 1;
    const Flag most = combination_ == "xor" ? 1 : 2;
    const auto count_within = [](Flag a, Flag b, u8 low, u8 high) -> Flag {
      return a + b >= low && a + b <= high;
    };
    return decoder_.compute(count_within, flag, decoder_.source(3, predicate_type),
                            decoder_.constant(least), decoder_.constant(most));
  }

 private:
  Value prepared(Value value, ptx::Type type) {
    return type.is_float() ? widen(decoder_, flushes_ ? flush(decoder_, value, type) : value, type)
                           : value;
  }

  Decoder& decoder_;
  const Comparison* comparison_;
  std::string_view combination_;
  bool flushes_;
};

Value select(Decoder& decoder, Value if_set, Value if_clear, Value flag) {
  const Overloads pick =
      overloads(words, []<typename T>(T a, T b, Flag which) -> T { return which != 0 ? a : b; });
  return decoder.apply(decoder.choose(pick, bits_type(decoder.bytes_of(if_set))),
                       {if_set, if_clear, flag});
}

void set_predicate(Decoder& decoder) {
  Comparer comparer(decoder);
  const std::vector<Value> flags = comparer.compare(decoder.take_type());
  const Value first = comparer.combine(flags[0]);
  if (const ptx::Operand* second = decoder.second_of_pair(0)) {
    decoder.assign(*second,
                   comparer.combine(flags.size() == 2 ? flags[1] : decoder.negation(flags[0])));
  }
  decoder.assign(decoder.first_of_pair(0), first);
}

// 1.0, or all ones.
u64 truth_in(ptx::Type type) {
  if (type.kind == ptx::TypeKind::brain_floating) {
    return BrainFloat::narrowed(1);
  }
  if (type.kind == ptx::TypeKind::floating) {
    return is_small_float(type) ? Half::narrowed(1) : bits_of(1.0F);
  }
  return UINT64_MAX;
}

void set_value(Decoder& decoder) {
  Comparer comparer(decoder);
  const ptx::Type to = decoder.take_type();
  const ptx::Type from = decoder.take_type();
  if (to.bytes > sizeof(u32) || (to.packed && !from.packed)) {
    decoder.unsupported();
  }
  const unsigned bytes = from.packed ? 2 : to.bytes;
  std::vector<Value> parts;
  for (const Value flag : comparer.compare(from)) {
    parts.push_back(select(decoder, decoder.constant(truth_in(to), bytes),
                           decoder.constant(0, bytes), comparer.combine(flag)));
  }
  decoder.assign(0, joined(decoder, parts));
}

void select_by_predicate(Decoder& decoder) {
  const ptx::Type type = decoder.take_type();
  decoder.assign(0, select(decoder, decoder.source(1, type), decoder.source(2, type),
                           decoder.source(3, predicate_type)));
}

void select_by_sign(Decoder& decoder) {
  const bool flushes = decoder.modifiers.take("ftz");
  const ptx::Type type = decoder.take_type();
  const ptx::Type tested = decoder.take_type();
  const Value number = decoder.source(3, tested);
  const Value flag = decoder.apply(
      decoder.choose(tested.is_float() ? float_tests(at_most) : integer_tests(at_most), tested),
      {decoder.constant(0, tested.bytes),
       flushes && tested.is_float() ? flush(decoder, number, tested) : number});
  decoder.assign(0, select(decoder, decoder.source(1, type), decoder.source(2, type), flag));
}

constexpr Definition definitions[] = {
    {"setp", set_predicate},
    {"set", set_value},
    {"selp", select_by_predicate},
    {"slct", select_by_sign},
};

}  // namespace

Definitions compare_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu
