#include "device/cpu/decode/symbols.h"

#include <cstdlib>
#include <memory>

#include <cxxabi.h>
#include <fmt/format.h>

#include "device/cpu/alignment.h"
#include "device/cpu/decode/builder.h"
#include "support/names.h"
#include "support/text.h"

namespace kernelpad::cpu {
namespace {

// The limits that ptxas sets.
constexpr uint64_t most_static_shared_bytes = 48 << 10;
constexpr uint64_t most_parameter_bytes = 32764;

}  // namespace

std::string variable_name(const ptx::Variable& variable) {
  if (!variable.name.starts_with("_ZZ")) {
    return demangled_name(variable.name);
  }
  // A function's variable: "reduce(float*)::tile".
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(variable.name.c_str(), nullptr, nullptr, nullptr), &std::free);
  const std::string full = demangled ? demangled.get() : variable.name;
  return full.substr(full.rfind(':') + 1);
}

Symbols::Symbols(const Environment& environment, Program& program, const ptx::Function& kernel)
    : environment_(environment), program_(program) {
  add_register(program, sizeof(uint32_t), Lifetime::pinned);  // stack_top_slot
  function_number(kernel);
  for (const ptx::Variable& parameter : kernel.parameters) {
    const uint64_t offset = align_up(program.parameter_bytes, parameter.alignment);
    if (offset + parameter.bytes > most_parameter_bytes) {
      throw Error(fmt::format("a kernel's parameters may take at most {} bytes",
                              grouped(most_parameter_bytes)),
                  {environment.module.file, parameter.line});
    }
    program.parameter_offsets.push_back(offset);
    program.parameter_bytes = offset + parameter.bytes;
  }
}

uint64_t Symbols::variable_address(uint32_t index) {
  const ptx::Variable& variable = environment_.module.variables[index];
  if (variable.space != ptx::Space::shared) {
    if (environment_.addresses[index] == 0) {
      throw Error(fmt::format("the variable '{}' is declared, but not defined in this module",
                              variable_name(variable)),
                  {environment_.module.file, variable.line});
    }
    return environment_.addresses[index];
  }
  if (variable.external) {
    program_.shared[dynamic_shared_slot].name = variable_name(variable);
    return shared_address(dynamic_shared_slot);
  }
  if (!shared_.contains(index)) {
    shared_[index] = add_static_shared(variable);
  }
  return shared_[index];
}

uint32_t Symbols::add_static_shared(const ptx::Variable& variable) {
  const uint64_t total =
      align_up(program_.static_shared_bytes, variable.alignment) + variable.bytes;
  if (total > most_static_shared_bytes) {
    throw Error(
        fmt::format("with '{}', the kernel has {} bytes of static shared memory, but the most is "
                    "{}; use dynamic shared memory (extern __shared__) for more",
                    variable_name(variable), grouped(total), grouped(most_static_shared_bytes)),
        {environment_.module.file, variable.line});
  }
  program_.static_shared_bytes = total;
  return add_shared(variable_name(variable), variable.bytes);
}

uint32_t Symbols::add_shared(const std::string& name, uint32_t bytes) {
  if (program_.shared.size() == shared_slot_count) {
    throw Error(Status::unsupported, "this kernel has too many shared variables for the CPU device",
                {environment_.module.file});
  }
  program_.shared.push_back({name, bytes});
  return shared_address(program_.shared.size() - 1);
}

uint32_t Symbols::reserved_shared_address() {
  if (reserved_shared_ == 0) {
    reserved_shared_ = add_shared("reserved", 1024);
  }
  return reserved_shared_;
}

uint32_t Symbols::function_number(const ptx::Function& function) {
  const auto [found, added] = functions_.emplace(&function, program_.functions.size());
  if (added) {
    program_.functions.push_back(
        {&function, add_register(program_, sizeof(uint32_t), Lifetime::pinned)});
  }
  return found->second;
}

Slot Symbols::special_slot(Special special) {
  const auto found = std::ranges::find(program_.specials, special.value, &Special::value);
  if (found != program_.specials.end()) {
    return found->slot;
  }
  special.slot = add_register(program_, sizeof(uint32_t), Lifetime::pinned);
  program_.specials.push_back(special);
  return special.slot;
}

}  // namespace kernelpad::cpu
