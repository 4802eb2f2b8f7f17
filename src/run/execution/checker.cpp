#include "run/execution/checker.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "run/execution/explain.h"
#include "run/execution/tolerance.h"
#include "run/execution/verdict.h"
#include "run/execution/workspace.h"
#include "run/scalars.h"

namespace kernelpad {
namespace {

using harness::Ledger;

constexpr size_t mismatches_listed = 8;

std::optional<Scalar> expected_value(const harness::Detail& detail, const ScalarField& field) {
  switch (detail.expected_kind) {
    case harness::ValueKind::none:
      return std::nullopt;
    case harness::ValueKind::signed_integer:
      return static_cast<int64_t>(detail.expected);
    case harness::ValueKind::unsigned_integer:
      return uint64_t{detail.expected};
    default:
      break;
  }
  // Beside a float, a float's digits are easier to compare, unless they hide the difference.
  const auto real = std::bit_cast<double>(detail.expected);
  const auto single = static_cast<float>(real);
  const bool tells =
      std::isnormal(single) && Scalar(single) != decode_scalar(field.kind, field.bytes, detail.got);
  return is_real(field.kind) && field.bytes <= sizeof(float) && tells ? Scalar(single)
                                                                      : Scalar(real);
}

}  // namespace

Checker::Checker(Harness& harness, const Plan& plan, const PlannedCheck& check,
                 CheckSubject subject)
    : harness_(harness),
      plan_(plan),
      check_(check),
      buffer_(plan.buffers[check.buffer]),
      subject_(std::move(subject)),
      fields_(scalar_fields(buffer_.type)),
      job_(harness.job_for(buffer_)) {
  job_.target = subject_.result;
  job_.initial = subject_.initial;
  job_.stored = subject_.stored;
  job_.stored_stride = subject_.stored_stride;
  job_.poison = buffer_.is_output() ? poison_of(buffer_.type) : 0;
  job_.stored_poison = check.literal.empty() ? job_.poison : 0;
  job_.cell_shift = std::bit_width((buffer_.count - 1) / uint64_t{harness::map_cells});
  job_.poison_about = std::ranges::any_of(plan.buffers, &PlannedBuffer::is_output);
  job_.kept_values_fail = !check.rtol && !check.atol;
}

// The default atol depends on all the expected values. So the first pass uses the tightest that it
// can be, and gathers what settles it; only a failure needs another pass.
CheckReport Checker::run() {
  settle_tolerances({});
  Ledger ledger = pass(job_);
  const bool reads_poison = ledger.misread.unwritten && ledger.mismatches == 0;
  if (reads_poison || (ledger.sightings & harness::saw_ambiguous_poison) != 0) {
    job_.second = subject_.run_again();
    ledger = pass(job_);
  }
  settle_tolerances(ledger);
  if (ledger.mismatches > 0 && within_tolerance(ledger)) {
    ledger.mismatches = 0;
  } else if (ledger.mismatches > 0) {
    ledger = pass(job_);
  }

  CheckReport report = {.buffer = buffer_.name,
                        .description = check_.description,
                        .where = check_.where,
                        .elements = buffer_.count,
                        .mismatches = ledger.mismatches,
                        .unwritten = ledger.unwritten};
  found_mismatches_ = ledger.mismatches > 0;
  if (found_mismatches_) {
    draw_map(ledger, report);
    list_first(ledger.first, report);
  }
  const std::string unsound = unsound_reason(plan_, check_, ledger);
  report.passed = !found_mismatches_ && unsound.empty();
  explain_check(buffer_, check_, ledger, unsound, report);
  return report;
}

void Checker::mark_mismatches(Address marks) {
  static_assert(mark::wrong == harness::mark_wrong && mark::unwritten == harness::mark_unwritten);
  harness::Job job = job_;
  job.marks = marks;
  pass(job);
}

Expected Checker::expected_at(uint64_t index, uint64_t offset) {
  harness::Job job = part(index, index + 1);
  job.described_offset = offset;
  const Ledger ledger = pass(job);
  return {check_.description, expected_value(ledger.detail, fields_.at(ledger.detail.field)),
          ledger.mismatches > 0};
}

void Checker::settle_tolerances(const Ledger& seen) {
  start_.first = ~uint64_t{0};
  for (size_t index = 0; index < fields_.size(); ++index) {
    start_.fields[index] = tolerance_for(fields_[index], check_, seen.fields[index]);
  }
}

Ledger Checker::pass(const harness::Job& job) {
  Ledger ledger = start_;
  harness_.run(check_.call, job, subject_.locate, ledger);
  return ledger;
}

// Whether the settled tolerances forgive all that a pass with tighter ones found.
bool Checker::within_tolerance(const Ledger& ledger) const {
  for (size_t index = 0; index < fields_.size(); ++index) {
    if (std::bit_cast<double>(ledger.fields[index].largest_excess) > start_.fields[index].atol) {
      return false;
    }
  }
  return ledger.flaws == harness::flaw_tolerance;
}

void Checker::draw_map(const Ledger& ledger, CheckReport& report) const {
  report.elements_per_cell = uint64_t{1} << job_.cell_shift;
  report.map.resize(((buffer_.count - 1) >> job_.cell_shift) + 1);
  for (size_t cell = 0; cell < report.map.size(); ++cell) {
    report.map[cell] = ledger.wrong_cells[cell] | ledger.unwritten_cells[cell] << 1;
  }
}

// Each search covers at most one cell of the map, so the list costs little beside the check.
void Checker::list_first(uint64_t first, CheckReport& report) {
  const uint64_t wanted = std::min<uint64_t>(mismatches_listed, report.mismatches);
  for (uint64_t from = first; report.first.size() < wanted && from < buffer_.count;) {
    const uint64_t cell = from >> job_.cell_shift;
    const uint64_t end = std::min((cell + 1) << job_.cell_shift, buffer_.count);
    if (report.map[cell] == 0) {
      from = end;
    } else if (const std::optional<Mismatch> mismatch = describe(from)) {
      report.first.push_back(*mismatch);
      ++from;
    } else {
      from = from + 1 == end ? end : std::min<uint64_t>(pass(part(from + 1, end)).first, end);
    }
  }
}

harness::Job Checker::part(uint64_t begin, uint64_t end) const {
  harness::Job job = job_;
  job.begin = static_cast<int64_t>(begin);
  job.end = static_cast<int64_t>(end);
  job.describe = end == begin + 1;
  job.described_offset = harness::first_wrong_scalar;
  return job;
}

std::optional<Mismatch> Checker::describe(uint64_t index) {
  const harness::Detail detail = pass(part(index, index + 1)).detail;
  if (detail.flaws == 0) {
    return std::nullopt;
  }
  const ScalarField& field = fields_.at(detail.field);
  return Mismatch{.index = index,
                  .field = path_at(buffer_.type, detail.offset),
                  .got = decode_scalar(field.kind, field.bytes, detail.got),
                  .expected = expected_value(detail, field),
                  .unwritten = (detail.flaws & harness::flaw_unwritten) != 0};
}

}  // namespace kernelpad
