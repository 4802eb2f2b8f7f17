#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "device/cpu/decode/lane_function.h"

// One lane's floating-point values. Nothing here branches, so that loops over it can be vectorised.
namespace kernelpad::cpu {

// A GPU gives one NaN for all single-precision results, and keeps a double's payload as x86 does.
template <typename T>
T canonical(T value) {
  if constexpr (std::is_same_v<T, float>) {
    return std::isnan(value) ? from_bits<float>(0x7FFFFFFF) : value;
  } else {
    return value;
  }
}

template <typename T>
T flushed(T value) {
  return std::abs(value) < std::numeric_limits<T>::min() ? std::copysign(T{0}, value) : value;
}

// A 16-bit format: a sign, an exponent, and so many bits of fraction.
template <unsigned fraction_bits>
struct SmallFloat {
  static constexpr u32 bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr u32 infinity = 0x7FFF >> fraction_bits << fraction_bits;

  static float widened(u16 bits) {
    const u32 magnitude = bits & 0x7FFF;
    u32 wide = (magnitude << (23 - fraction_bits)) + ((127 - bias) << 23);
    if constexpr (bias < 127) {
      constexpr float least = 1.0F / (1 << (bias - 1 + fraction_bits));
      wide = magnitude >= infinity ? wide | 0x7F800000 : wide;
      wide = magnitude >> fraction_bits == 0
                 ? bits_of(static_cast<float>(static_cast<s32>(magnitude)) * least)
                 : wide;
    }
    return from_bits<float>(wide | (bits & 0x8000U) << 16);
  }

  // In the processor's current rounding mode: adding a number whose last place is the result's
  // makes the processor do the rounding.
  static u16 narrowed(double value) {
    constexpr u64 least_exponent = 1023 + 1 - bias;
    constexpr u64 below_overflow = (u64{1023 + bias + 1} << 52) - 1;
    constexpr u64 double_infinity = u64{0x7FF} << 52;
    const u64 sign = bits_of(value) & u64{1} << 63;
    const u64 magnitude = bits_of(value) ^ sign;
    const u64 limited = magnitude < below_overflow ? magnitude : below_overflow;
    const u64 exponent = limited >> 52 > least_exponent ? limited >> 52 : least_exponent;
    const u64 rounder = sign | (exponent + 52 - fraction_bits) << 52;
    const u64 last_places =
        bits_of(from_bits<double>(sign | limited) + from_bits<double>(rounder)) - rounder;
    const u64 finite = ((exponent - least_exponent) << fraction_bits) + last_places;
    const u64 number = sign >> 48 | (magnitude == double_infinity ? infinity : finite);
    return magnitude > double_infinity ? 0x7FFF : number;
  }
};

using Half = SmallFloat<10>;
using BrainFloat = SmallFloat<7>;

}  // namespace kernelpad::cpu
