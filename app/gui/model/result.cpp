#include "model/result.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad::gui {
namespace {

bool ended_in_error(Status status) {
  return status != Status::passed && status != Status::failed && status != Status::unchecked &&
         status != Status::stopped;
}

std::vector<Diagnostic> problems_in(const Report& report) {
  std::vector<Diagnostic> problems;
  for (const Finding& finding : report.findings) {
    const std::string others =
        finding.count > 1 ? fmt::format(" ({} did this)", counted(finding.count, "thread")) : "";
    problems.push_back({Severity::error, finding.where, finding.message + others});
  }
  problems.insert(problems.end(), report.diagnostics.begin(), report.diagnostics.end());
  if (ended_in_error(report.status) &&
      std::ranges::count(problems, Severity::error, &Diagnostic::severity) == 0) {
    problems.push_back({Severity::error, {}, report.message});
  }
  return problems;
}

}  // namespace

Result::Result(Goal asked, Report answer)
    : goal(asked), report(std::move(answer)), problems(problems_in(report)) {}

std::string Result::headline() const {
  return compiled_only() ? "Compiled" : std::string(title(report.status));
}

std::string Result::summary() const {
  if (compiled_only()) {
    return "Press F5 to run it";
  }
  if (report.status != Status::passed) {
    const auto error = std::ranges::find(problems, Severity::error, &Diagnostic::severity);
    return error != problems.end() ? error->message : report.message;
  }
  uint64_t values = 0;
  for (const CheckReport& check : report.checks) {
    values += check.buffer.empty() ? 0 : check.elements;
  }
  double milliseconds = 0;
  for (const LaunchReport& launch : report.launches) {
    milliseconds += launch.ms * static_cast<double>(launch.count);
  }
  return fmt::format("{} · {}",
                     values > 0 ? counted(values, "value") : counted(report.checks.size(), "check"),
                     duration(milliseconds));
}

}  // namespace kernelpad::gui
