#pragma once

#include <span>
#include <string_view>

#include "device/cpu/decode/decoder.h"

namespace kernelpad::cpu {

// What an opcode means. Each file here has a table of these.
struct Definition {
  std::string_view opcode;
  void (*decode)(Decoder& decoder);
};

using Definitions = std::span<const Definition>;

Definitions atomic_instructions();
Definitions barrier_instructions();
Definitions bit_instructions();
Definitions call_instructions();
Definitions compare_instructions();
Definitions branch_instructions();
Definitions convert_instructions();
Definitions float_instructions();  // for instructions that have a floating-point type
Definitions integer_instructions();
Definitions memory_instructions();
Definitions move_instructions();
Definitions warp_instructions();

// Null if the CPU device lacks the opcode.
const Definition* definition_of(const ptx::Instruction& instruction);

// What comes before a function's first instruction, and what returns from it.
void begin_function(Decoder& decoder);
void end_function(Decoder& decoder);

// `name` is such as "%tid.x".
Value special_register(Decoder& decoder, const std::string& name);

}  // namespace kernelpad::cpu
