#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ptx/types.h"

// PTX as plain values, with every name resolved. It says nothing of how to execute it.
namespace kernelpad::ptx {

struct Operand {
  enum class Kind : uint8_t {
    reg,              // Function::registers[index]
    special,          // `name`, such as "%tid.x"
    integer,          // `value`
    float32,          // `value` holds the bits
    float64,          // `value` holds the bits
    module_variable,  // the address of Module::variables[index], plus `value`
    frame_variable,   // the address of Function::variables[index], plus `value`
    parameter,        // the address of Function::parameters[index], plus `value`
    result,           // the address of Function::results[index], plus `value`
    function,         // Module::functions[index]
    label,            // Function::labels[index]
    address,          // [parts[0] + value], with more parts for a texture
    vector,           // {parts...}
    list,             // (parts...)
    pair,             // parts[0]|parts[1]
    sink,             // _
  };

  Kind kind = Kind::sink;
  bool negated = false;  // !p
  uint32_t index = 0;
  int64_t value = 0;
  std::string name;  // also a register's selector, such as "b0"
  std::vector<Operand> parts;
};

// A .loc directive.
struct SourcePosition {
  int file = 0;  // a key of Module::files
  int line = 0;
  int column = 0;
  int inlined_at = -1;  // an earlier entry of Module::positions, or -1
};

struct Instruction {
  std::string opcode;                  // "ld"
  std::vector<std::string> modifiers;  // "global", "f32"
  std::optional<Operand> guard;
  std::vector<Operand> operands;
  int line = 0;       // in the PTX text
  int position = -1;  // in Module::positions, or -1

  // "ld.global.f32"
  std::string spelling() const;
};

// Part of an initial value that is an address: `bytes` bytes of (address + addend) >> shift.
struct Relocation {
  uint64_t offset = 0;
  uint32_t bytes = 8;
  uint32_t shift = 0;
  bool function = false;  // whether `index` is in Module::functions or Module::variables
  uint32_t index = 0;
  int64_t addend = 0;
};

struct Variable {
  std::string name;
  Space space = Space::global;
  Type type;              // of one element
  bool array = false;     // a struct is an array of .b8
  bool external = false;  // declared .extern, and not defined here
  uint64_t bytes = 0;     // 0 for an array of unknown size
  uint32_t alignment = 1;
  std::vector<uint8_t> initial;  // what follows these is zero
  std::vector<Relocation> relocations;
  uint32_t register_index = 0;  // for a parameter or result in Space::reg
  int line = 0;
};

struct Register {
  std::string name;
  Type type;
};

struct Label {
  std::string name;
  // The instruction that follows, which may be one past the last. None if it names a directive.
  std::optional<uint32_t> instruction;
  std::vector<Operand> targets;  // of .branchtargets or .calltargets
};

struct Function {
  std::string name;  // mangled
  bool entry = false;
  bool defined = false;
  std::vector<Variable> parameters;
  std::vector<Variable> results;
  std::vector<Variable> variables;  // the body's .local and .param; its others are the module's
  std::vector<Register> registers;  // only those that are used
  std::vector<Label> labels;
  std::vector<Instruction> instructions;
  std::optional<std::array<uint32_t, 3>> most_threads;      // .maxntid
  std::optional<std::array<uint32_t, 3>> required_threads;  // .reqntid
  bool uses_clusters = false;                               // .reqnctapercluster and the like
  int line = 0;
};

struct Module {
  std::string file;      // as given to `parse`
  int version = 0;       // 90 for PTX ISA 9.0
  int architecture = 0;  // 90 for sm_90
  int address_bits = 32;
  std::vector<Variable> variables;
  std::vector<Function> functions;
  std::map<int, std::string> files;
  std::vector<SourcePosition> positions;
};

}  // namespace kernelpad::ptx
