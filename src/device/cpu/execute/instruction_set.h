#pragma once

#include "device/cpu/options.h"

namespace kernelpad::cpu {

// `body`, compiled once for each instruction set. Only these wrappers and what is inlined into them
// use wider instructions, so the linker can never give a baseline caller an AVX copy of a function.
template <auto body>
struct Compiled;

template <typename Result, typename... Arguments, Result (*body)(Arguments...)>
struct Compiled<body> {
  static auto for_set(InstructionSet set) {
    if (set == InstructionSet::baseline) {
      return &baseline;
    }
    return set == InstructionSet::avx2 ? &avx2 : &avx512;
  }

 private:
  static Result baseline(Arguments... arguments) { return body(arguments...); }

  [[gnu::target("avx2,fma,bmi,bmi2,lzcnt,popcnt")]]
  static Result avx2(Arguments... arguments) {
    return body(arguments...);
  }

  [[gnu::target("avx512f,avx512bw,avx512cd,avx512dq,avx512vl,fma,bmi,bmi2,lzcnt,popcnt")]]
  static Result avx512(Arguments... arguments) {
    return body(arguments...);
  }
};

}  // namespace kernelpad::cpu

// Marks a body for `Compiled`, and each function of its own that holds a lane loop.
#define KERNELPAD_INLINE [[gnu::always_inline]] inline

// Runs the next statement for each `lane` of a group, as vector instructions. It must be safe to
// run the lanes in any order. If clang were allowed to unroll the loop, it would not vectorise it.
// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is a name
#define KERNELPAD_EACH_LANE(lane)                                                                  \
  _Pragma(                                                                                         \
      "clang loop vectorize(assume_safety) vectorize_width(16) unroll(disable)") for (size_t       \
                                                                                          lane =   \
                                                                                              0;   \
                                                                                      lane <       \
                                                                                      group_lanes; \
                                                                                      ++lane)
// NOLINTEND(bugprone-macro-parentheses)
