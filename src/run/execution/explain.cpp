#include "run/execution/explain.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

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
  return fmt::format("{:g}", (std::floor(value / unit) + 1) * unit);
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
  const unsigned beyond_tolerance = harness::flaw_not_finite | harness::flaw_unwritten |
                                    harness::flaw_expected_unwritten | harness::flaw_from_poison;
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
  if (has(harness::flaw_from_poison)) {
    notes.emplace_back(
        "Some values depend on what an output held before anything wrote to it. If a kernel adds "
        "to a buffer, give that buffer init = 0.");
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

}  // namespace

void explain_check(const PlannedBuffer& buffer, const PlannedCheck& check, const Ledger& ledger,
                   const std::string& unsound, CheckReport& report) {
  report.message = unsound;
  if (report.mismatches > 0) {
    report.message = mismatch_message(report);
    report.notes = notes_on(buffer, ledger, report);
    if (!unsound.empty()) {
      report.notes.insert(report.notes.begin(), "Note that " + unsound + ".");
    }
    if (check.rtol && !check.atol && (ledger.flaws & harness::flaw_integer) != 0) {
      report.notes.emplace_back("Integers compare exactly unless atol is set.");
    }
  }
  if (!report.passed && !check.hint.empty()) {
    report.notes.push_back("Hint: " + check.hint);
  }
}

}  // namespace kernelpad
