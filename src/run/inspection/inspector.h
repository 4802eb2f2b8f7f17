#pragma once

#include <map>
#include <memory>
#include <vector>

#include "run/execution/run.h"
#include "run/inspection/query.h"
#include "run/inspection/scanner.h"

namespace kernelpad {

// Keeps a run that has buffers, and answers queries about them.
class Inspector {
 public:
  explicit Inspector(std::unique_ptr<Run> run) : run_(std::move(run)) {}

  std::vector<BufferInfo> buffers() const;

  // An Error becomes the answer's problem.
  BufferAnswer answer(const BufferQuery& query);

 private:
  Contents contents_for(const BufferQuery& query);
  Address marks_of(size_t buffer);
  Expected expected(size_t buffer, const ExpectedQuery& query);

  std::unique_ptr<Run> run_;
  std::map<size_t, std::unique_ptr<Memory>> marks_;  // made when a buffer is first looked at
};

}  // namespace kernelpad
