#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ptx/declarations.h"

namespace kernelpad::ptx {

// The names in the nested { } of one function. A label may be used before it is defined, so a
// closed scope is kept, and can be searched by its number.
class Scopes {
 public:
  Scopes(const Names& module_names, Function& function);

  void open();
  void close();
  size_t current() const { return current_; }
  size_t depth() const { return scopes_[current_].depth; }

  // These return false if the current scope already has the name.
  bool declare(std::string_view name, const Operand& meaning);
  bool declare_registers(const Declaration& declaration);

  // Adds a register to the function when it is first found.
  std::optional<Operand> find(std::string_view name, size_t scope);

 private:
  struct Scope {
    size_t parent = 0;
    size_t depth = 0;
    Names names;
    std::unordered_map<std::string_view, Declaration> registers;
    std::unordered_map<std::string_view, Declaration> numbered;  // %r<4>, under "%r"
  };

  static const Declaration* register_named(const Scope& scope, std::string_view name);
  Operand add_register(std::string_view name, const Declaration& declaration);

  const Names& module_names_;
  Function& function_;
  std::vector<Scope> scopes_;
  size_t current_ = 0;
};

}  // namespace kernelpad::ptx
