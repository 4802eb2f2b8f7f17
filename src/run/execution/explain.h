#pragma once

#include "report/report.h"
#include "run/harness/device/abi.h"
#include "run/plan.h"

// Puts verdicts into words.
namespace kernelpad {

// Sets `passed`, `message` and `notes` from the last pass over a buffer.
void explain_check(const Plan& plan, const PlannedCheck& check, const harness::Ledger& ledger,
                   CheckReport& report);

CheckReport check_output(const PlannedCheck& check, const Report& report);

// Sets the status and the message of a run that reached its end.
void conclude(const Plan& plan, Report& report);

}  // namespace kernelpad
