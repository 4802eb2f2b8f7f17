#pragma once

#include <string>

#include "report/report.h"
#include "run/harness/device/abi.h"
#include "run/plan.h"

namespace kernelpad {

// Why a check proves nothing, even where every element agrees; empty if it is sound.
std::string unsound_reason(const Plan& plan, const PlannedCheck& check,
                           const harness::Ledger& ledger);

CheckReport check_output(const PlannedCheck& check, const Report& report);

// Sets the status and the message of a run that reached its end.
void conclude(const Plan& plan, Report& report);

}  // namespace kernelpad
