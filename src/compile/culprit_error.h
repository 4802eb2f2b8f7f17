#pragma once

#include <string>
#include <utility>

#include "support/error.h"

namespace kernelpad::compile {

// The fault of one item of a job: an option, a define, an instance or a type name.
class CulpritError : public Error {
 public:
  CulpritError(std::string culprit, const std::string& message)
      : Error(message), culprit_(std::move(culprit)) {}

  const std::string& culprit() const { return culprit_; }

 private:
  std::string culprit_;
};

}  // namespace kernelpad::compile
