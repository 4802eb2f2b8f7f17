#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "ptx/module.h"

namespace kernelpad::cpu {

// The modifiers of an instruction that its definition has yet to take. One that is left over makes
// the instruction unsupported, so none can be ignored by accident.
class Modifiers {
 public:
  Modifiers() = default;
  explicit Modifiers(const ptx::Instruction& instruction)
      : left_(instruction.modifiers.begin(), instruction.modifiers.end()) {}

  bool empty() const { return left_.empty(); }

  bool take(std::string_view word) { return !take_one_of({word}).empty(); }

  // Empty if it has none of them.
  std::string_view take_one_of(std::initializer_list<std::string_view> choices);

  // 1 without .v2 or .v4.
  size_t take_vector_length();

  // These take the first that is left.
  std::optional<ptx::Type> take_type();
  ptx::Space take_space();

 private:
  std::vector<std::string_view> left_;
};

}  // namespace kernelpad::cpu
