#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/error.h"
#include "support/text.h"

// For refusing one item of a job: an option, a define, an instance or a type name.
namespace kernelpad::compile {

class CulpritError : public Error {
 public:
  CulpritError(std::string culprit, const std::string& message)
      : Error(message), culprit_(std::move(culprit)) {}

  const std::string& culprit() const { return culprit_; }

 private:
  std::string culprit_;
};

// The form in which two spellings of an instance are compared.
inline std::string without_spaces(std::string text) {
  std::erase_if(text, [](char character) { return character == ' ' || character == '\t'; });
  return text;
}

// "the source has a and b".
inline std::string kernels_on_offer(const std::string& owner,
                                    const std::vector<std::string>& names) {
  return owner + " has " + (names.empty() ? "no kernels" : listed(names));
}

}  // namespace kernelpad::compile
