#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace kernelpad {

// A place in the user's files. Lines and columns count from 1; 0 and "" mean unknown.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;

  bool operator==(const Location&) const = default;
};

// How a run ended. docs/report.md defines each value.
enum class Status {
  passed,
  failed,
  unchecked,
  fault,
  timeout,
  compile_error,
  invalid,
  no_device,
  unsupported,
  stopped,
};

// Ends a run. The message is for the user: what happened and what to do, with no place in front
// and no full stop behind.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, Location where = {})
      : Error(Status::invalid, message, std::move(where)) {}
  Error(Status status, const std::string& message, Location where = {})
      : std::runtime_error(message), status_(status), where_(std::move(where)) {}

  Status status() const { return status_; }
  const Location& where() const { return where_; }

 private:
  Status status_;
  Location where_;
};

enum class Severity { note, warning, error };

struct Diagnostic {
  Severity severity = Severity::error;
  Location where;
  std::string message;
};

}  // namespace kernelpad
