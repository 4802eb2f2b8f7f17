// Overloads that the C++ library has and NVRTC lacks. Without them, min(i, 5) and sqrt(i) would be
// ambiguous, since `i` has 64 bits.
namespace kernelpad::harness {

template <class Left, class Right>
auto min(Left left, Right right) {
  using Common = decltype(left + right);
  if constexpr (is_real<Common>) {
    return ::min(Common(left), Common(right));
  } else {
    return Common(right) < Common(left) ? Common(right) : Common(left);
  }
}

template <class Left, class Right>
auto max(Left left, Right right) {
  using Common = decltype(left + right);
  if constexpr (is_real<Common>) {
    return ::max(Common(left), Common(right));
  } else {
    return Common(left) < Common(right) ? Common(right) : Common(left);
  }
}

inline long long ceil_div(long long left, long long right) {
  return left / right + (left % right != 0 && (left < 0) == (right < 0));
}

// Arguments are taken as floats if all are, and otherwise as doubles.
template <class... Values>
auto common_real() {
  if constexpr ((same<decltype(+Values()), float> && ...)) {
    return float();
  } else {
    return double();
  }
}

#define KERNELPAD_PROMOTE(function)                                   \
  template <class... Values>                                          \
  auto function(Values... values) {                                   \
    return ::function(decltype(common_real<Values...>())(values)...); \
  }

KERNELPAD_PROMOTE(sqrt)
KERNELPAD_PROMOTE(rsqrt)
KERNELPAD_PROMOTE(cbrt)
KERNELPAD_PROMOTE(exp)
KERNELPAD_PROMOTE(exp2)
KERNELPAD_PROMOTE(expm1)
KERNELPAD_PROMOTE(log)
KERNELPAD_PROMOTE(log2)
KERNELPAD_PROMOTE(log10)
KERNELPAD_PROMOTE(log1p)
KERNELPAD_PROMOTE(sin)
KERNELPAD_PROMOTE(cos)
KERNELPAD_PROMOTE(tan)
KERNELPAD_PROMOTE(asin)
KERNELPAD_PROMOTE(acos)
KERNELPAD_PROMOTE(atan)
KERNELPAD_PROMOTE(sinh)
KERNELPAD_PROMOTE(cosh)
KERNELPAD_PROMOTE(tanh)
KERNELPAD_PROMOTE(erf)
KERNELPAD_PROMOTE(floor)
KERNELPAD_PROMOTE(ceil)
KERNELPAD_PROMOTE(round)
KERNELPAD_PROMOTE(trunc)
KERNELPAD_PROMOTE(fabs)
KERNELPAD_PROMOTE(pow)
KERNELPAD_PROMOTE(fmod)
KERNELPAD_PROMOTE(fmin)
KERNELPAD_PROMOTE(fmax)
KERNELPAD_PROMOTE(atan2)
KERNELPAD_PROMOTE(hypot)
KERNELPAD_PROMOTE(copysign)
KERNELPAD_PROMOTE(fma)

}  // namespace kernelpad::harness
