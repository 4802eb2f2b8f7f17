#pragma once

#include <functional>

#include "report/report.h"
#include "run/execution/harness.h"
#include "run/inspection/query.h"
#include "run/layout.h"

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

// Checks a buffer on the device. Its methods throw Error if the expression cannot be evaluated.
class Checker {
 public:
  Checker(Harness& harness, const Plan& plan, const PlannedCheck& check, CheckSubject subject);

  const PlannedCheck& check() const { return check_; }

  // Call this before the others.
  CheckReport run();
  bool found_mismatches() const { return found_mismatches_; }

  // Sets mark::wrong or mark::unwritten in a byte for each element.
  void mark_mismatches(Address marks);

  // What is expected of the scalar at this offset in an element, and whether the element fails.
  Expected expected_at(uint64_t index, uint64_t offset);

 private:
  void settle_tolerances(const harness::Ledger& seen);
  harness::Ledger pass(const harness::Job& job);
  harness::Job part(uint64_t begin, uint64_t end) const;
  bool within_tolerance(const harness::Ledger& ledger) const;
  void draw_map(const harness::Ledger& ledger, CheckReport& report) const;
  void list_first(uint64_t first, CheckReport& report);
  std::optional<Mismatch> describe(uint64_t index);

  Harness& harness_;
  const Plan& plan_;
  const PlannedCheck& check_;
  const PlannedBuffer& buffer_;
  CheckSubject subject_;
  std::vector<ScalarField> fields_;
  harness::Job job_;
  harness::Ledger start_ = {};
  bool found_mismatches_ = false;
};

}  // namespace kernelpad
