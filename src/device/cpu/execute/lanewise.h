#pragma once

#include <utility>

#include "device/cpu/execute/instruction_set.h"
#include "device/cpu/execute/wave.h"

// Makes an op's handlers from a function of one lane's values.
namespace kernelpad::cpu {

// What the handler may assume of the function. It must be defined for all arguments, since it is
// also called for lanes that are not active.
enum class Form {
  plain,
  serial,    // it has no vector form, or is too rare to deserve one
  linear,    // affine arguments give an affine result
  product,   // the same, if one of the first two is uniform
  shift,     // the same, if the second is uniform
  ordering,  // it depends only on which of two integers is greater
};

struct Handlers {
  Handler wide = nullptr;
  Handler scalar = wide;
};

namespace detail {

// Whether an affine value, read as a T, gets to every lane without wrapping around.
template <typename T>
bool stays_in_range(const Affine& value, const Box& box) {
  using Step = std::make_signed_t<T>;
  const auto step_x = static_cast<Step>(value.step_x);
  const auto step_y = static_cast<Step>(value.step_y);
  if (!std::in_range<int32_t>(step_x) || !std::in_range<int32_t>(step_y)) {
    return false;
  }
  const Range reach = box.reach(step_x, step_y);
  T end = 0;
  return !__builtin_add_overflow(from_bits<T>(value.base), reach.low, &end) &&
         !__builtin_add_overflow(from_bits<T>(value.base), reach.high, &end);
}

template <typename T>
bool same_order_everywhere(const Affine& left, const Affine& right, const Box& box) {
  if (!stays_in_range<T>(left, box) || !stays_in_range<T>(right, box)) {
    return false;
  }
  const auto order = [&](int64_t x, int64_t y) {
    return from_bits<T>(left.at(x, y)) <=> from_bits<T>(right.at(x, y));
  };
  const auto first = order(0, 0);
  return first == order(box.x.high, 0) && first == order(0, box.y.high) &&
         first == order(box.x.high, box.y.high);
}

// An argument's lanes. A uniform one has a single group, which serves for all.
template <typename T>
struct Source {
  const T* lanes;
  size_t index_mask = SIZE_MAX;

  KERNELPAD_INLINE Source(Wave& wave, Slot slot, void* spare) {
    if (wave[slot].shape != uniform) {
      lanes = wave.read<T>(slot);
      return;
    }
    const T value = from_bits<T>(wave[slot].value.base);
    KERNELPAD_EACH_LANE(lane) {
      static_cast<T*>(spare)[lane] = value;
    }
    lanes = static_cast<T*>(spare);
    index_mask = 0;
  }
};

}  // namespace detail

// `method` is the call operator of a lambda with no captures.
template <Form form, auto method, typename Indices>
struct Lanewise;

template <Form form, typename Lambda, typename Result, typename... Arguments,
          Result (Lambda::*method)(Arguments...) const, size_t... index>
struct Lanewise<form, method, std::index_sequence<index...>> {
  static constexpr std::array<unsigned, sizeof...(Arguments)> argument_bytes = {
      sizeof(Arguments)...};

  static Handlers handlers(InstructionSet set) {
    if constexpr (form == Form::serial) {
      return {serial, scalar};
    } else {
      return {Compiled<wide>::for_set(set), Compiled<scalar>::for_set(set)};
    }
  }

 private:
  KERNELPAD_INLINE static Result apply(Arguments... arguments) {
    return (Lambda{}.*method)(arguments...);
  }

  KERNELPAD_INLINE static uint64_t result_at(const Wave& wave, const Op& op, uint64_t x,
                                             uint64_t y) {
    return bits_of(apply(from_bits<Arguments>(wave[op.in[index]].value.at(x, y))...));
  }

  KERNELPAD_INLINE static const Op* scalar(Wave& wave, const Op& op) {
    wave[op.out[0]].set_scalar(result_at(wave, op, 0, 0));
    return &op + 1;
  }

  static const Op* serial(Wave& wave, const Op& op) {
    if ((wave[op.in[index]].shape | ...) == uniform) {
      wave.assign(op.out[0], {result_at(wave, op, 0, 0)});
      return &op + 1;
    }
    const std::array<const void*, sizeof...(index)> in = {wave.read<void>(op.in[index])...};
    auto* out = wave.open<Result>(op.out[0]);
    wave.paths.active().for_each([&](unsigned lane) {
      out[lane] = apply(static_cast<const Arguments*>(in[index])[lane]...);
    });
    return &op + 1;
  }

  template <typename Argument>
  static bool widens_exactly(const Wave& wave, Slot slot) {
    return sizeof(Argument) >= sizeof(Result) || wave[slot].shape == uniform ||
           detail::stays_in_range<Argument>(wave[slot].value, wave.geometry.box);
  }

  // The function at three places is the affine rule.
  [[gnu::noinline]] static bool try_affine(Wave& wave, const Op& op) {
    const Register& first = wave[op.in[0]];
    const Register& second = wave[op.in[1]];
    if constexpr (form == Form::ordering) {
      if (!detail::same_order_everywhere<std::common_type_t<Arguments...>>(
              first.value, second.value, wave.geometry.box)) {
        return false;
      }
      wave.assign(op.out[0], {result_at(wave, op, 0, 0)});
    } else {
      const bool is_linear = form == Form::linear || second.shape == uniform ||
                             (form == Form::product && first.shape == uniform);
      if (!is_linear || !(widens_exactly<Arguments>(wave, op.in[index]) && ...)) {
        return false;
      }
      const uint64_t base = result_at(wave, op, 0, 0);
      wave.assign(op.out[0], {base, low_bytes(result_at(wave, op, 1, 0) - base, sizeof(Result)),
                              low_bytes(result_at(wave, op, 0, 1) - base, sizeof(Result))});
    }
    return true;
  }

  KERNELPAD_INLINE static void each_group(Wave& wave, Slot target,
                                          detail::Source<Arguments>... in) {
    const bool direct = wave.may_overwrite(target);
    Result* out =
        direct ? wave.overwrite<Result>(target) : reinterpret_cast<Result*>(wave.scratch.data());
    for_each_group(wave.paths.groups(), [=](size_t group) __attribute__((always_inline)) {
      const size_t first = group * group_lanes;
      one_group(out + first, (in.lanes + (first & in.index_mask))...);
    });
    if (!direct) {
      wave.assign_lanes(target, out);
    }
  }

  KERNELPAD_INLINE static void one_group(Result* out, const Arguments*... in) {
    KERNELPAD_EACH_LANE(lane) {
      out[lane] = apply(in[lane]...);
    }
  }

  KERNELPAD_INLINE static const Op* wide(Wave& wave, const Op& op) {
    const auto shape = (wave[op.in[index]].shape | ...);
    if (shape == uniform) {
      wave.assign(op.out[0], {result_at(wave, op, 0, 0)});
      return &op + 1;
    }
    if constexpr (form != Form::plain) {
      if (shape == affine && try_affine(wave, op)) {
        return &op + 1;
      }
    }
    each_group(wave, op.out[0],
               detail::Source<Arguments>(wave, op.in[index], wave.broadcasts[index].data())...);
    return &op + 1;
  }
};

}  // namespace kernelpad::cpu
