#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The opcodes and special registers of PTX ISA 9.0.
namespace kernelpad::ptx {

// Over all the forms of an opcode.
struct OperandCount {
  size_t least = 0;
  size_t most = 0;
};

// None if PTX has no such opcode.
std::optional<OperandCount> operand_count(std::string_view opcode);

std::vector<std::string> opcodes();

// `name` has no component: "%tid".
bool is_special_register(std::string_view name);

}  // namespace kernelpad::ptx
