#pragma once

#include <map>
#include <span>
#include <string>

#include "device/cpu/execute/program.h"
#include "device/cpu/options.h"
#include "device/cpu/source_lines.h"

namespace kernelpad::cpu {

// What decoding needs to know of a loaded module and its device.
struct Environment {
  const ptx::Module& module;
  const SourceLines& lines;
  std::span<const Address> addresses;  // of its variables; 0 where there is none
  InstructionSet instruction_set;
  bool observed;
};

// What a function pointer holds. No memory is there.
constexpr Address function_address(uint32_t index) {
  return (uint64_t{0xF} << window_bits) + 16 * index;
}

// As the source calls it: "tile", for a __shared__ array in any function.
std::string variable_name(const ptx::Variable& variable);

// Gives the module's names their places in one kernel's program, each when it is first used.
class Symbols {
 public:
  // Lays out the kernel's parameters. Throws Error if they are too large.
  Symbols(const Environment& environment, Program& program, const ptx::Function& kernel);

  // In the variable's own state space. Throws Error if it has none.
  uint64_t variable_address(uint32_t index);

  // The shared memory that a GPU sets aside for the toolkit's use.
  uint32_t reserved_shared_address();

  // Its number in Program::functions, where it is added if need be.
  uint32_t function_number(const ptx::Function& function);

  Slot special_slot(Special special);

 private:
  uint32_t add_shared(const std::string& name, uint32_t bytes);
  uint32_t add_static_shared(const ptx::Variable& variable);

  const Environment& environment_;
  Program& program_;
  std::map<uint32_t, uint32_t> shared_;
  uint32_t reserved_shared_ = 0;
  std::map<const ptx::Function*, uint32_t> functions_;
};

}  // namespace kernelpad::cpu
