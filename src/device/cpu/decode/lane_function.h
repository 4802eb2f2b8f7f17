#pragma once

#include <array>
#include <span>

#include "device/cpu/execute/lanewise.h"
#include "ptx/types.h"

namespace kernelpad::cpu {

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using s8 = int8_t;
using s16 = int16_t;
using s32 = int32_t;
using s64 = int64_t;
using Flag = uint8_t;  // a predicate: 0 or 1

// The C++ types for which an instruction is defined. A PTX type takes the first of its size that
// suits it, and an unsigned one suits any integer, so signed ones go first.
template <typename... T>
struct Types {};

constexpr Types<u16, u32, u64> words;
constexpr Types<u32, u64> long_words;
constexpr Types<s16, s32, s64> signed_words;
constexpr Types<s16, s32, s64, u16, u32, u64> integers;
constexpr Types<s32, s64, u32, u64> long_integers;
constexpr Types<u8, u16, u32, u64> every_size;
constexpr Types<float> single;
constexpr Types<float, double> floats;

template <typename T>
constexpr ptx::Type type_of = {
    std::is_floating_point_v<T>
        ? ptx::TypeKind::floating
        : (std::is_signed_v<T> ? ptx::TypeKind::signed_integer : ptx::TypeKind::unsigned_integer),
    sizeof(T)};

constexpr ptx::Type predicate_type = {ptx::TypeKind::predicate, 1};

constexpr ptx::Type bits_type(unsigned bytes) {
  return {ptx::TypeKind::bits, static_cast<uint8_t>(bytes)};
}

// A function of one lane's values, ready to become an op.
struct LaneFunction {
  Handlers (*handlers)(InstructionSet);
  unsigned result_bytes;
  std::span<const unsigned> argument_bytes;
  ptx::Type type;  // what it was instantiated for
};

using Overloads = std::span<const LaneFunction>;

template <Form form, auto method, typename Result, typename Lambda, typename... Arguments>
constexpr LaneFunction describe_method(Result (Lambda::*)(Arguments...) const, ptx::Type type) {
  using Made = Lanewise<form, method, std::index_sequence_for<Arguments...>>;
  return {&Made::handlers, sizeof(Result), Made::argument_bytes, type};
}

// From a lambda such as [](u32 a) -> u64 { ... }.
template <Form form = Form::plain, typename Lambda>
constexpr LaneFunction lane_function(Lambda) {
  return describe_method<form, &Lambda::operator()>(&Lambda::operator(), {});
}

// From a lambda such as []<typename T>(T a, T b) -> T { ... }.
template <Form form = Form::plain, typename... T, typename Lambda>
Overloads overloads(Types<T...>, Lambda) {
  static constexpr std::array all = {describe_method<form, &Lambda::template operator()<T>>(
      &Lambda::template operator()<T>, type_of<T>)...};
  return all;
}

// Whether code written for the C++ type `written` serves for the PTX type `wanted`.
constexpr bool suits(ptx::Type written, ptx::Type wanted) {
  const bool any_integer =
      written.kind == ptx::TypeKind::unsigned_integer && written.bytes == wanted.bytes;
  return written == wanted || (any_integer && (wanted.is_integer() || wanted == predicate_type));
}

}  // namespace kernelpad::cpu
