#include "report/report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad {
namespace {

struct StatusFacts {
  std::string_view name;
  std::string_view title;
  int exit_status;
};

// In the order of the enums.
constexpr std::array<StatusFacts, 10> statuses = {{
    {"passed", "Passed", 0},
    {"failed", "Failed", 1},
    {"unchecked", "Unchecked", 0},
    {"fault", "Fault", 1},
    {"timeout", "Timeout", 1},
    {"compile_error", "Compile error", 2},
    {"invalid", "Invalid", 2},
    {"no_device", "No device", 3},
    {"unsupported", "Unsupported", 3},
    {"stopped", "Stopped", 130},
}};
constexpr std::array<std::string_view, 6> finding_kinds = {
    "out_of_bounds", "misaligned", "assert", "trap", "stack_overflow", "deadlock"};
constexpr std::array<std::string_view, 3> severities = {"note", "warning", "error"};

}  // namespace

std::string_view to_string(Status status) {
  return statuses.at(static_cast<size_t>(status)).name;
}

std::string_view to_string(FindingKind kind) {
  return finding_kinds.at(static_cast<size_t>(kind));
}

std::string_view to_string(Severity severity) {
  return severities.at(static_cast<size_t>(severity));
}

std::string_view to_string(DeviceKind kind) {
  return kind == DeviceKind::cpu ? "cpu" : "gpu";
}

std::string to_string(const Scalar& value) {
  return std::visit(
      [](auto number) { return std::isnan(number) ? "nan" : fmt::format("{}", number); }, value);
}

std::string_view title(Status status) {
  return statuses.at(static_cast<size_t>(status)).title;
}

int exit_status(Status status) {
  return statuses.at(static_cast<size_t>(status)).exit_status;
}

std::vector<std::string> status_and_finding_names() {
  std::vector<std::string> names(finding_kinds.begin(), finding_kinds.end());
  for (const StatusFacts& status : statuses) {
    names.emplace_back(status.name);
  }
  return names;
}

std::string to_string(const Location& where) {
  std::error_code ignored;
  const std::string folder = std::filesystem::current_path(ignored) / "";
  const std::string file = where.file.substr(where.file.starts_with(folder) ? folder.size() : 0);
  return where.line > 0 ? fmt::format("{}:{}", file, where.line) : file;
}

void record_error(Report& report, const Error& error) {
  const Location& where = error.where();
  const std::string name = std::filesystem::path(where.file).filename();
  report.status = error.status();
  report.message = first_line(error.what());
  if (!name.empty()) {
    report.message = fmt::format("{}: {}", to_string(Location{name, where.line}), report.message);
  }
  const bool listed = std::ranges::any_of(report.diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.where == where && diagnostic.message == error.what();
  });
  if (const auto* fault = dynamic_cast<const Fault*>(&error)) {
    report.findings.push_back(fault->finding());
  } else if (!name.empty() && !listed) {
    report.diagnostics.push_back({Severity::error, where, error.what()});
  }
}

}  // namespace kernelpad
