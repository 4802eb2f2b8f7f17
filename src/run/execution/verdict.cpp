#include "run/execution/verdict.h"

#include <algorithm>

#include <fmt/format.h>

#include "run/execution/harness.h"
#include "support/text.h"

namespace kernelpad {
namespace {

bool reads(const PlannedCheck& check, Input::Kind kind) {
  return std::ranges::find(check.call.inputs, kind, &Input::kind) != check.call.inputs.end();
}

std::string passed_message(const Report& report) {
  uint64_t values = 0;
  for (const CheckReport& check : report.checks) {
    values += check.elements;
  }
  return fmt::format("{} held{}", counted(report.checks.size(), "check"),
                     values > 0 ? " over " + counted(values, "value") : "");
}

}  // namespace

std::string unsound_reason(const Plan& plan, const PlannedCheck& check,
                           const harness::Ledger& ledger) {
  const std::string& name = plan.buffers[check.buffer].name;
  if (ledger.misread.input != 0) {
    const std::string read = misread_text(plan, check.call, ledger.misread);
    return ledger.misread.unwritten
               ? fmt::format("the check reads {}, which was never written", read)
               : fmt::format(
                     "the check reads {0} as it was before the launch, when that output had "
                     "no contents; its result is after.{0}",
                     read);
  }
  const bool blind = check.kind == CheckKind::holds && reads(check, Input::Kind::before) &&
                     !reads(check, Input::Kind::after);
  if (blind && (ledger.sightings & harness::saw_change) != 0) {
    return fmt::format(
        "the condition reads buffers only as they were before the launch, which changed {0}; the "
        "result is after.{0}",
        name);
  }
  return "";
}

CheckReport check_output(const PlannedCheck& check, const Report& report) {
  CheckReport result = {.description = check.description,
                        .where = check.where,
                        .passed = report.printf.find(check.text) != std::string::npos};
  if (!result.passed) {
    result.mismatches = 1;
    result.message = fmt::format("the output does not contain {:?}{}", check.text,
                                 report.printf_truncated ? ", though some may have been lost" : "");
    if (!check.hint.empty()) {
      result.notes.push_back("Hint: " + check.hint);
    }
  }
  return result;
}

void conclude(const Plan& plan, Report& report) {
  const auto failed = std::ranges::find(report.checks, false, &CheckReport::passed);
  const bool proves = std::ranges::any_of(
      plan.checks, [](const PlannedCheck& check) { return check.kind != CheckKind::against_cpu; });
  if (failed != report.checks.end()) {
    const auto others = std::ranges::count(report.checks, false, &CheckReport::passed) - 1;
    report.status = Status::failed;
    report.message = failed->message;
    if (others > 0) {
      report.message += fmt::format(", and {} failed", counted(others, "more check"));
    }
  } else if (proves) {
    report.status = Status::passed;
    report.message = passed_message(report);
  } else {
    report.status = Status::unchecked;
    report.message =
        plan.checks.empty()
            ? "it ran, but nothing was checked; add a [[check]]"
            : "it agrees with the CPU device, which proves too little; add a [[check]]";
  }
}

}  // namespace kernelpad
