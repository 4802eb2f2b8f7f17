#include "run/execution/tolerance.h"

#include <algorithm>
#include <cmath>

namespace kernelpad {
namespace {

struct RealFacts {
  double rtol = 0;
  double smallest = 0;
  double rounding_limit = 0;
};

RealFacts facts_of(const ScalarField& field) {
  switch (field.kind) {
    case TypeKind::half:
      return {2e-3, 0x1p-24, 2e-2};
    case TypeKind::bfloat16:
      return {8e-3, 0x1p-133, 5e-2};
    case TypeKind::floating:
      return field.bytes == sizeof(float) ? RealFacts{1e-5, 0x1p-149, 1e-3}
                                          : RealFacts{1e-12, 0x1p-1074, 1e-9};
    default:
      return {};
  }
}

}  // namespace

harness::FieldLedger tolerance_for(const ScalarField& field, const PlannedCheck& check,
                                   const harness::FieldLedger& seen) {
  if (!is_real(field.kind)) {
    return {.rtol = check.atol ? check.rtol.value_or(0) : 0, .atol = check.atol.value_or(0)};
  }
  const RealFacts facts = facts_of(field);
  const double rtol = check.rtol.value_or(facts.rtol);
  const double mean =
      seen.magnitudes == 0 ? 0 : std::exp2(seen.log2_sum / static_cast<double>(seen.magnitudes));
  const bool cancels =
      seen.traits == (harness::some_positive | harness::some_negative | harness::some_fraction);
  const double scale = cancels ? mean : std::min(1.0, mean);
  return {.rtol = rtol,
          .atol = check.atol.value_or(std::max(rtol * scale, facts.smallest)),
          .scale = scale};
}

double rounding_limit(const ScalarField& field) {
  return facts_of(field).rounding_limit;
}

}  // namespace kernelpad
