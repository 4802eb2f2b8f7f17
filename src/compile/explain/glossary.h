#pragma once

#include <span>
#include <string_view>

// What the words of PTX ISA 9.0 mean.
namespace kernelpad::compile::glossary {

struct Entry {
  std::string_view names;  // with spaces between them
  std::string_view meaning;
  std::string_view opcodes = {};  // for a modifier: the only ones after which it means this
};

// A name such as "shfl.down" is for an instruction that has those modifiers, in any order. As in
// the PTX manual, d is the result and a, b and c are the other operands.
std::span<const Entry> instructions();

// Without their dots. The first entry that fits holds.
std::span<const Entry> modifiers();
std::span<const Entry> types();
std::span<const Entry> directives();

// Without the % in front, or a number or a component behind.
std::span<const Entry> special_registers();

}  // namespace kernelpad::compile::glossary
