#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ptx/lexer.h"
#include "ptx/module.h"

namespace kernelpad::ptx {

// What names stand for. The keys are views of the PTX text.
using Names = std::unordered_map<std::string_view, Operand>;

// One name of a declaration such as ".reg .b32 a, %r<4>".
struct Declaration {
  std::string_view name;
  Variable variable;
  uint32_t width = 1;                // of a .v2 or .v4
  std::optional<uint64_t> numbered;  // the 4 of %r<4>
  std::vector<uint64_t> dimensions;  // 0 where the size is left out
};

// The state space, alignment and type that start a declaration; none if no state space is ahead.
std::optional<Declaration> parse_qualifiers(Lexer& lexer);

// A name and its dimensions.
Declaration parse_declarator(Lexer& lexer, const Declaration& qualifiers);

// What follows the "=". `names` has the variables and functions whose addresses it may hold.
void parse_initialiser(Lexer& lexer, const Declaration& declaration, const Names& names,
                       Variable& variable);

// "(.param .b32 a, .param .b32 b)", and nothing if no "(" is ahead.
std::vector<Declaration> parse_parameters(Lexer& lexer);

// The strings and the ";" after .pragma.
void skip_pragma(Lexer& lexer);

// What follows .file.
void parse_file(Lexer& lexer, Module& module);

}  // namespace kernelpad::ptx
