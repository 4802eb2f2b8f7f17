#pragma once

#include <string>

#include "report/report.h"
#include "run/harness/device/abi.h"
#include "run/plan.h"

namespace kernelpad {

// Puts a failed check into words, from the last pass over its buffer: sets `message` and `notes`.
void explain_check(const PlannedBuffer& buffer, const PlannedCheck& check,
                   const harness::Ledger& ledger, const std::string& unsound, CheckReport& report);

}  // namespace kernelpad
