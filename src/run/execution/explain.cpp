#include "run/execution/explain.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "run/execution/harness.h"
#include "run/execution/tolerance.h"
#include "support/text.h"

namespace kernelpad {
namespace {

using harness::Ledger;

// With two digits, and never below the value, so that a tolerance that is quoted does pass.
std::string rounded_up(double value) {
  if (value == std::floor(value) && value < 1e6) {
    return fmt::format("{}", value);
  }
  const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
  return fmt::format("{:.2g}", (std::floor(value / unit) + 1) * unit);
}

bool reads(const PlannedCheck& check, Input::Kind kind, std::optional<size_t> buffer = {}) {
  return std::ranges::any_of(check.call.inputs, [&](const Input& input) {
    return input.kind == kind && input.buffer == buffer.value_or(input.buffer);
  });
}

std::string mismatch_message(const CheckReport& report) {
  const std::string whole =
      fmt::format("{} of {}", counted(report.elements, "element"), report.buffer);
  const bool one = report.mismatches == 1;
  if (report.unwritten == report.mismatches) {
    return fmt::format("{} of {} {} never written", grouped(report.unwritten), whole,
                       one ? "was" : "were");
  }
  const std::string unwritten =
      report.unwritten > 0 ? fmt::format(", {} of them never written", grouped(report.unwritten))
                           : "";
  return fmt::format("{} of {} {} wrong{}", grouped(report.mismatches), whole, one ? "is" : "are",
                     unwritten);
}

// Why a check proves nothing, even where every element agrees; empty if it is sound.
std::string unsound_reason(const Plan& plan, const PlannedCheck& check, const Ledger& ledger) {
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
  const bool sees_result = reads(check, Input::Kind::after);
  if (check.kind == CheckKind::holds && !sees_result &&
      reads(check, Input::Kind::before, check.buffer) &&
      (ledger.sightings & harness::saw_change) != 0) {
    return fmt::format(
        "the condition reads {0} only as it was before the launch, which changed "
        "it; the result is after.{0}",
        name);
  }
  const bool computed_here = check.kind != CheckKind::equals || sees_result;
  if (computed_here && (ledger.sightings & harness::saw_number) == 0) {
    return fmt::format("every expected value of {} is NaN, so agreeing with it proves nothing",
                       name);
  }
  return "";
}

std::string tolerance_note(const PlannedBuffer& buffer, const Ledger& ledger) {
  const std::vector<ScalarField> fields = scalar_fields(buffer.type);
  double error = 0;
  double excess = 0;
  double relative = 0;
  bool rounding = true;
  for (size_t index = 0; index < fields.size(); ++index) {
    const harness::FieldLedger& field = ledger.fields[index];
    error = std::max(error, std::bit_cast<double>(field.largest_error));
    excess = std::max(excess, std::bit_cast<double>(field.largest_excess));
    relative = std::max(relative, std::bit_cast<double>(field.largest_relative));
    rounding &= std::bit_cast<double>(field.largest_scaled) <= rounding_limit(fields[index]);
  }
  std::string note = fmt::format("The largest error is {:.3g}", error);
  const unsigned beyond_tolerance =
      harness::flaw_not_finite | harness::flaw_unwritten | harness::flaw_expected_unwritten;
  if ((ledger.flaws & beyond_tolerance) != 0 || !std::isnormal(excess)) {
    return note + ".";
  }
  note += "; it would pass with atol = " + rounded_up(excess);
  if (relative < 0.5 && std::ranges::all_of(fields, is_real, &ScalarField::kind)) {
    note += " or rtol = " + rounded_up(relative);
  }
  const bool only_rounding = rounding && ledger.flaws == harness::flaw_tolerance;
  return note +
         (only_rounding ? ". That looks like rounding, as from another order of summing." : ".");
}

std::vector<std::string> notes_on(const PlannedBuffer& buffer, const Ledger& ledger,
                                  const CheckReport& report) {
  const auto has = [&](unsigned flaw) { return (ledger.flaws & flaw) != 0; };
  std::vector<std::string> notes;
  if (has(harness::flaw_kept)) {
    notes.push_back(fmt::format("{} kept the initial value, although another was expected.",
                                counted(ledger.kept, "element")));
  }
  const uint64_t untouched = ledger.unwritten + ledger.kept;
  if (untouched == report.elements) {
    notes.push_back(
        fmt::format("Nothing wrote to {}: is it the kernel's output argument?", buffer.name));
  } else if (untouched > 0 && ledger.first + untouched == report.elements) {
    notes.emplace_back("They are the last elements: is the grid too small, or rounded down?");
  }
  if (has(harness::flaw_tolerance | harness::flaw_integer)) {
    notes.push_back(tolerance_note(buffer, ledger));
  }
  if (has(harness::flaw_not_finite) && buffer.is_output() && report.mismatches == report.elements) {
    notes.push_back(
        fmt::format("{} is an output, so it starts as NaN. If the kernel adds to it, "
                    "give it init = 0.",
                    buffer.name));
  }
  if (has(harness::flaw_expected_unwritten)) {
    notes.emplace_back("The run that gives the expected values left some of them unwritten.");
  }
  if (has(harness::flaw_expected_too_wide)) {
    notes.push_back(
        fmt::format("Some expected values do not fit {}. If they should wrap or be cut "
                    "off, cast them in the check.",
                    buffer.type.spelling));
  }
  return notes;
}

void add_hint(const PlannedCheck& check, CheckReport& report) {
  if (!report.passed && !check.hint.empty()) {
    report.notes.push_back("Hint: " + check.hint);
  }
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

void explain_check(const Plan& plan, const PlannedCheck& check, const Ledger& ledger,
                   CheckReport& report) {
  const std::string unsound = unsound_reason(plan, check, ledger);
  report.passed = report.mismatches == 0 && unsound.empty();
  report.message = unsound;
  if (report.mismatches > 0) {
    report.message = mismatch_message(report);
    report.notes = notes_on(plan.buffers[check.buffer], ledger, report);
    if (!unsound.empty()) {
      report.notes.insert(report.notes.begin(), "Note that " + unsound + ".");
    }
  }
  add_hint(check, report);
}

CheckReport check_output(const PlannedCheck& check, const Report& report) {
  CheckReport result = {.description = check.description,
                        .where = check.where,
                        .passed = report.printf.find(check.text) != std::string::npos};
  if (!result.passed) {
    result.mismatches = 1;
    result.message = fmt::format("the output does not contain {:?}{}", check.text,
                                 report.printf_truncated ? ", though some may have been lost" : "");
  }
  add_hint(check, result);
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
