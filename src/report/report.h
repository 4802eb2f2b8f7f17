#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "device/finding.h"
#include "device/info.h"
#include "support/error.h"

// The result of a run. The window, the text output, JSON and JUnit are views of this one value.
namespace kernelpad {

// A scalar of a buffer. A float keeps its type so that it prints with the digits that it has.
using Scalar = std::variant<int64_t, uint64_t, float, double>;

struct Mismatch {
  uint64_t index = 0;
  std::string field;  // of a struct or vector element: ".x", ".pair[1]"
  Scalar got;
  std::optional<Scalar> expected;  // none for `holds`
  bool unwritten = false;
};

struct CheckReport {
  std::string buffer;       // empty for a printf check
  std::string description;  // "y equals a * x[i] + y[i]"
  Location where;
  bool passed = false;
  uint64_t elements = 0;
  uint64_t mismatches = 0;
  uint64_t unwritten = 0;
  std::vector<Mismatch> first;
  std::string message;             // for a failure: "2 of 1,026 elements of y were never written"
  std::vector<std::string> notes;  // sentences: the largest error, likely causes, the check's hint
  // Where a failure's mismatches are: at most 4,096 cells in order, each of `elements_per_cell`.
  // Bit 0 says that some element is wrong, and bit 1 that some is unwritten.
  std::vector<uint8_t> map;
  uint64_t elements_per_cell = 1;
};

struct LaunchReport {
  std::string kernel;
  Dim3 grid;
  Dim3 block;
  uint64_t count = 0;  // how often it ran to its end
  double ms = 0;       // the mean
};

struct Report {
  Status status = Status::invalid;
  std::string message;  // one sentence
  DeviceKind device_kind = DeviceKind::cpu;
  std::string device_name;  // empty if the run never got a device
  std::vector<Diagnostic> diagnostics;
  std::vector<LaunchReport> launches;
  std::vector<CheckReport> checks;
  std::vector<Finding> findings;
  std::string printf;
  bool printf_truncated = false;
  double elapsed_ms = 0;  // from request to report
};

// As JSON spells them: "compile_error", "out_of_bounds", "warning", "gpu".
std::string_view to_string(Status status);
std::string_view to_string(FindingKind kind);
std::string_view to_string(Severity severity);
std::string_view to_string(DeviceKind kind);

// The shortest text that reads back as the same value.
std::string to_string(const Scalar& value);

// For people: "Passed", "Compile error".
std::string_view title(Status status);

int exit_status(Status status);

// Every status and finding kind, as `to_string` spells them.
std::vector<std::string> status_and_finding_names();

// "saxpy.cu:3", with the path as seen from the current folder if the file is under it.
std::string to_string(const Location& where);

// Gives the report the error's status, a message that starts with its place, and a diagnostic
// there, or for a Fault, its finding.
void record_error(Report& report, const Error& error);

}  // namespace kernelpad
