#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "device/info.h"
#include "support/error.h"

namespace kernelpad {

enum class FindingKind {
  out_of_bounds,
  misaligned,
  assert,
  trap,
  stack_overflow,
  deadlock,
};

// A bug seen in a running kernel. A GPU leaves most of it unknown.
struct Finding {
  FindingKind kind = FindingKind::out_of_bounds;
  Location where;
  int other_line = 0;
  std::optional<Dim3> block;
  std::optional<Dim3> thread;
  std::string buffer;
  std::optional<int64_t> index;  // in elements of `buffer`
  uint64_t count = 1;            // threads that were seen to do it
  // With no place in front and no full stop behind:
  // "thread (232,0,0) of block (3,0,0) writes y[1000], but y has 1,000 elements"
  std::string message;
};

// A finding that stopped the kernel.
class Fault : public Error {
 public:
  explicit Fault(Finding finding)
      : Error(Status::fault, finding.message, finding.where), finding_(std::move(finding)) {}

  const Finding& finding() const { return finding_; }

 private:
  Finding finding_;
};

}  // namespace kernelpad
