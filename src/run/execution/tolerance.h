#pragma once

#include "run/harness/device/abi.h"
#include "run/layout.h"
#include "run/plan.h"

// The tolerances of docs/checks.md.
namespace kernelpad {

// Sets `rtol`, `atol` and `scale`. `seen` is the field's ledger from a pass over the whole buffer.
// If it is empty, the result is the tightest that the tolerance can turn out to be.
harness::FieldLedger tolerance_for(const ScalarField& field, const PlannedCheck& check,
                                   const harness::FieldLedger& seen);

// The relative error up to which rounding is a likely cause; 0 for integers.
double rounding_limit(const ScalarField& field);

}  // namespace kernelpad
