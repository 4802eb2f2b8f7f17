#include <algorithm>
#include <bit>

#include "device/cpu/instructions/definitions.h"

namespace kernelpad::cpu {
namespace {

template <typename T>
constexpr u32 width = 8 * sizeof(T);

// The low `count` bits, for any count.
u64 ones(u32 count) {
  return count >= 64 ? UINT64_MAX : (u64{1} << count) - 1;
}

bool take_clamp(Decoder& decoder) {
  return decoder.take_choice<bool>({{"clamp", true}, {"wrap", false}});
}

// A count of bits, limited to 32 or taken modulo 32.
Value bit_count(Decoder& decoder, size_t index, bool clamps) {
  const Value count = decoder.source(index, type_of<u32>);
  return clamps ? decoder.compute([](u32 bits) -> u32 { return std::min(bits, 32U); }, count)
                : decoder.compute([](u32 bits) -> u32 { return bits % 32; }, count);
}

ptx::Type take_32_bit_type(Decoder& decoder) {
  const ptx::Type type = decoder.take_type();
  if (type.bytes != sizeof(u32) || !type.is_integer()) {
    decoder.unsupported();
  }
  return type;
}

void complement(Decoder& decoder) {
  if (decoder.modifiers.take("pred")) {
    decoder.assign(0, decoder.negation(decoder.source(1, predicate_type)));
  } else {
    decoder.define<Form::linear>(words, []<typename T>(T a) -> T { return ~a; });
  }
}

void shift_right(Decoder& decoder) {
  decoder.define(integers, []<typename T>(T a, u32 count) -> T {
    const T shifted = a >> std::min(count, width<T> - 1);
    return std::is_signed_v<T> || count < width<T> ? shifted : 0;
  });
}

void funnel_shift(Decoder& decoder) {
  const bool leftwards = decoder.take_choice<bool>({{"l", true}, {"r", false}});
  const bool clamps = take_clamp(decoder);
  const ptx::Type type = take_32_bit_type(decoder);
  const std::vector arguments = {decoder.source(1, type), decoder.source(2, type),
                                 bit_count(decoder, 3, clamps)};
  const LaneFunction left = lane_function([](u32 low, u32 high, u32 count) -> u32 {
    return (u64{high} << 32 | low) << count % 64 >> 32;
  });
  const LaneFunction right = lane_function(
      [](u32 low, u32 high, u32 count) -> u32 { return (u64{high} << 32 | low) >> count % 64; });
  decoder.assign(0, decoder.apply(leftwards ? left : right, arguments));
}

void reverse_bits(Decoder& decoder) {
  decoder.define<Form::serial>(long_words, []<typename T>(T a) -> T {
    u64 bits = __builtin_bswap64(a);
    bits = (bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    return bits >> (64 - width<T>);
  });
}

template <bool as_shift>
void find_top_bit(Decoder& decoder) {
  decoder.define<Form::serial>(long_integers, []<typename T>(T a) -> u32 {
    const auto bits = bits_of<T>(std::cmp_less(a, 0) ? ~a : a);
    if (bits == 0) {
      return UINT32_MAX;
    }
    return as_shift ? std::countl_zero(bits) : std::bit_width(bits) - 1;
  });
}

void find_nth_set_bit(Decoder& decoder) {
  decoder.define<Form::serial>(Types<u32>(), []<typename T>(T mask, T base, s32 offset) -> T {
    if (offset == 0) {
      return base < 32 && (mask >> base & 1) != 0 ? base : UINT32_MAX;
    }
    s64 wanted = std::abs(s64{offset});
    for (u32 position = base; position < 32; position += offset > 0 ? 1 : -1) {
      if ((mask >> position & 1) != 0 && --wanted == 0) {
        return position;
      }
    }
    return UINT32_MAX;
  });
}

void extract_field(Decoder& decoder) {
  decoder.define(long_integers, []<typename T>(T a, u32 start, u32 length) -> T {
    const u32 position = start & 0xFF;
    const u32 bits = length & 0xFF;
    const u64 mask = ones(std::min(bits, width<T> - std::min(position, width<T>)));
    const bool negative = std::is_signed_v<T> && bits != 0 &&
                          (a >> std::min(position + bits - 1, width<T> - 1) & 1) != 0;
    return (a >> position % width<T> & mask) | (negative ? ~mask : 0);
  });
}

void insert_field(Decoder& decoder) {
  decoder.define(long_words, []<typename T>(T field, T into, u32 start, u32 length) -> T {
    const u32 position = start & 0xFF;
    const T mask = position < width<T> ? ones(length & 0xFF) << position % width<T> : 0;
    return (into & ~mask) | (field << position % width<T> & mask);
  });
}

void extend_field(Decoder& decoder) {
  const bool clamps = take_clamp(decoder);
  const ptx::Type type = take_32_bit_type(decoder);
  const Overloads extend =
      overloads<Form::serial>(Types<s32, u32>(), []<typename T>(T a, u32 bits) -> T {
        const u32 excess = (32 - bits) % 32;
        return bits == 0 ? 0 : a << excess >> excess;
      });
  decoder.assign(0, decoder.apply(decoder.choose(extend, type),
                                  {decoder.source(1, type), bit_count(decoder, 2, clamps)}));
}

void make_mask(Decoder& decoder) {
  const bool clamps = take_clamp(decoder);
  take_32_bit_type(decoder);
  const auto mask = [](u32 position, u32 bits) -> u32 { return ones(bits) << position % 64; };
  decoder.assign(0, decoder.compute<Form::serial>(mask, bit_count(decoder, 1, clamps),
                                                  bit_count(decoder, 2, clamps)));
}

void permute_bytes(Decoder& decoder) {
  // Each mode has four selectors, of which the last operand picks one.
  constexpr std::pair<std::string_view, u64> modes[] = {
      {"f4e", 0x6543'5432'4321'3210}, {"b4e", 0x0123'7012'6701'5670},
      {"rc8", 0x3333'2222'1111'0000}, {"ecl", 0x3333'3222'3211'3210},
      {"ecr", 0x3210'2210'1110'0000}, {"rc16", 0x3232'1010'3232'1010}};
  const auto* mode = std::ranges::find_if(
      modes, [&](const auto& each) { return decoder.modifiers.take(each.first); });
  const ptx::Type type = take_32_bit_type(decoder);
  Value selector = decoder.source(3, type);
  if (mode != std::end(modes)) {
    selector = decoder.compute<Form::serial>(
        [](u64 all, u32 which) -> u32 { return all >> which % 4 * 16; },
        decoder.constant(mode->second), selector);
  }
  const auto permute = [](u32 a, u32 b, u32 selectors) -> u32 {
    const auto byte_at = [&](u32 index) -> u32 {
      const u32 nibble = selectors >> 4 * index;
      const u32 byte = ((nibble & 4) != 0 ? b : a) >> nibble % 4 * 8 & 0xFF;
      return ((nibble & 8) != 0 ? (byte >> 7) * 0xFF : byte) << 8 * index;
    };
    return byte_at(0) | byte_at(1) | byte_at(2) | byte_at(3);
  };
  decoder.assign(
      0, decoder.compute(permute, decoder.source(1, type), decoder.source(2, type), selector));
}

void logic_by_table(Decoder& decoder) {
  decoder.define(Types<u32>(), []<typename T>(T a, T b, T c, T table) -> T {
    const auto by_c = [&](u32 row) -> T {
      return (c & -(table >> (row + 1) & 1)) | (~c & -(table >> row & 1));
    };
    return (a & ((b & by_c(6)) | (~b & by_c(4)))) | (~a & ((b & by_c(2)) | (~b & by_c(0))));
  });
}

constexpr Definition definitions[] = {
    {"and",
     [](Decoder& decoder) {
       decoder.define(every_size, []<typename T>(T a, T b) -> T { return a & b; });
     }},
    {"or",
     [](Decoder& decoder) {
       decoder.define(every_size, []<typename T>(T a, T b) -> T { return a | b; });
     }},
    {"xor",
     [](Decoder& decoder) {
       decoder.define(every_size, []<typename T>(T a, T b) -> T { return a ^ b; });
     }},
    {"not", complement},
    {"cnot",
     [](Decoder& decoder) {
       decoder.define<Form::serial>(words, []<typename T>(T a) -> T { return a == 0; });
     }},
    {"lop3", logic_by_table},
    {"shl",
     [](Decoder& decoder) {
       decoder.define<Form::shift>(words, []<typename T>(T a, u32 count) -> T {
         return count < width<T> ? a << count : 0;
       });
     }},
    {"shr", shift_right},
    {"shf", funnel_shift},
    {"popc",
     [](Decoder& decoder) {
       decoder.define(long_words, []<typename T>(T a) -> u32 { return std::popcount(a); });
     }},
    {"clz",
     [](Decoder& decoder) {
       decoder.define(long_words, []<typename T>(T a) -> u32 { return std::countl_zero(a); });
     }},
    {"brev", reverse_bits},
    {"bfind",
     [](Decoder& decoder) {
       (decoder.modifiers.take("shiftamt") ? find_top_bit<true> : find_top_bit<false>)(decoder);
     }},
    {"fns", find_nth_set_bit},
    {"bfe", extract_field},
    {"bfi", insert_field},
    {"szext", extend_field},
    {"bmsk", make_mask},
    {"prmt", permute_bytes},
};

}  // namespace

Definitions bit_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu
