#pragma once

#include <functional>

#include "report/report.h"
#include "run/execution/harness.h"

namespace kernelpad {

// Where the values that one check compares are, on the harness's device. 0 stands for none.
struct CheckSubject {
  Address result = 0;
  Address initial = 0;
  Address stored = 0;
  uint64_t stored_stride = 0;
  Harness::Locate locate;
  // Runs the launches again with the second poison, and gives the buffer that they left.
  std::function<Address()> run_again;
};

// Checks a buffer on the device. Throws Error if the check's expression cannot be evaluated.
CheckReport check_buffer(Harness& harness, const Plan& plan, const PlannedCheck& check,
                         const CheckSubject& subject);

}  // namespace kernelpad
