#pragma once

#include <cstdint>
#include <optional>

#include "ptx/lexer.h"
#include "ptx/module.h"

namespace kernelpad::ptx {

bool at_constant(const Lexer& lexer);

// A literal, or C arithmetic on integer literals. Its kind is integer, float32 or float64.
Operand parse_constant(Lexer& lexer);

int64_t parse_integer(Lexer& lexer);

// One integer literal from 0 to `most`.
uint64_t parse_count(Lexer& lexer, uint64_t most = INT32_MAX);

// "+ 4" or "- 4", and 0 if neither follows.
int64_t parse_offset(Lexer& lexer);

// A constant's bits as `type` holds them; none if it cannot be of that type.
std::optional<uint64_t> constant_bits(const Operand& constant, Type type);

}  // namespace kernelpad::ptx
