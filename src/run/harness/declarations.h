#pragma once

#include <map>
#include <set>
#include <string>

#include "compile/signature.h"

namespace kernelpad {

// Declares the user's types again from their layouts, so that the harness needs none of the source.
class Declarations {
 public:
  // The harness's name for a type that is no array.
  std::string name_of(const Type& type);

  // The same, with a Layout for it, and with the user's own name as an alias where that is plain.
  std::string element(const Type& type);

  const std::string& text() const { return text_; }

 private:
  std::string declare_record(const Type& type);
  std::string member(const Type& type, const std::string& name);
  void add_alias(const std::string& alias, const std::string& name);

  std::map<std::string, std::string> records_;  // by the user's name
  std::set<std::string> layouts_;
  std::set<std::string> aliases_;
  std::string text_;
};

// The harness's name for a scalar.
std::string scalar_name(TypeKind kind, uint64_t bytes);

}  // namespace kernelpad
