#include "ptx/scopes.h"

#include <charconv>

namespace kernelpad::ptx {

Scopes::Scopes(const Names& module_names, Function& function)
    : module_names_(module_names), function_(function), scopes_(1) {}

void Scopes::open() {
  scopes_.push_back({.parent = current_, .depth = depth() + 1});
  current_ = scopes_.size() - 1;
}

void Scopes::close() {
  current_ = scopes_[current_].parent;
}

bool Scopes::declare(std::string_view name, const Operand& meaning) {
  return scopes_[current_].names.emplace(name, meaning).second;
}

bool Scopes::declare_registers(const Declaration& declaration) {
  Scope& scope = scopes_[current_];
  return (declaration.numbered ? scope.numbered : scope.registers)
      .emplace(declaration.name, declaration)
      .second;
}

std::optional<Operand> Scopes::find(std::string_view name, size_t scope) {
  for (;; scope = scopes_[scope].parent) {
    Names& names = scopes_[scope].names;
    if (const auto found = names.find(name); found != names.end()) {
      return found->second;
    }
    if (const Declaration* declaration = register_named(scopes_[scope], name)) {
      return names[name] = add_register(name, *declaration);
    }
    if (scope == 0) {
      const auto found = module_names_.find(name);
      return found == module_names_.end() ? std::nullopt : std::optional(found->second);
    }
  }
}

const Declaration* Scopes::register_named(const Scope& scope, std::string_view name) {
  if (const auto found = scope.registers.find(name); found != scope.registers.end()) {
    return &found->second;
  }
  const size_t stem = name.find_last_not_of("0123456789") + 1;
  const auto found = scope.numbered.find(name.substr(0, stem));
  uint64_t number = 0;
  if (found == scope.numbered.end() ||
      std::from_chars(name.data() + stem, name.data() + name.size(), number).ec != std::errc()) {
    return nullptr;
  }
  return number < *found->second.numbered ? &found->second : nullptr;
}

Operand Scopes::add_register(std::string_view name, const Declaration& declaration) {
  const auto add = [&](const std::string& full_name) {
    function_.registers.push_back({full_name, declaration.variable.type});
    return Operand{.kind = Operand::Kind::reg,
                   .index = static_cast<uint32_t>(function_.registers.size() - 1)};
  };
  if (declaration.width == 1) {
    return add(std::string(name));
  }
  Operand vector = {.kind = Operand::Kind::vector};
  for (uint32_t part = 0; part < declaration.width; ++part) {
    vector.parts.push_back(add(std::string(name) + '.' + "xyzw"[part]));
  }
  return vector;
}

}  // namespace kernelpad::ptx
