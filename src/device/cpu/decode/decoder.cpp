#include "device/cpu/decode/decoder.h"

#include <utility>

#include <fmt/format.h>

#include "device/cpu/instructions/definitions.h"
#include "device/cpu/observers/observer.h"
#include "support/text.h"

namespace kernelpad::cpu {

Decoder::Decoder(const Environment& environment, Program& program, Symbols& symbols,
                 uint32_t number)
    : Builder(program, environment.instruction_set),
      environment_(environment),
      symbols_(symbols),
      number_(number),
      function_(*program.functions[number].source),
      frame_(environment.module, function_) {}

void Decoder::decode_function() {
  // Stands for the function's start and end, where there are ops but no instruction.
  const ptx::Instruction boundary = {.opcode = "ret", .line = function_.line};
  begin(boundary);
  program().sites.back().instruction = nullptr;
  const uint32_t boundary_site = site_;
  declare_registers();
  for (const ptx::Instruction& instruction : function_.instructions) {
    mark_targets(instruction.operands);
  }
  for (const ptx::Label& label : function_.labels) {
    mark_targets(label.targets);
  }
  begin_function(*this);
  for (uint32_t index = 0; index < function_.instructions.size(); ++index) {
    enter_label(index);
    decode(function_.instructions[index]);
  }
  enter_label(function_.instructions.size());
  site_ = boundary_site;
  end_function(*this);
  instruction_ = nullptr;
}

// An observer may ask for any register at any time, so then none is ever reused or spoilt.
void Decoder::declare_registers() {
  for (const ptx::Register& declared : function_.registers) {
    const unsigned bytes = std::min<unsigned>(declared.type.bytes, sizeof(uint64_t));
    if (!environment_.observed) {
      registers_.push_back(variable(bytes));
      continue;
    }
    const Slot slot = add_register(program(), bytes, Lifetime::pinned);
    program().functions[number_].registers.push_back(slot);
    program().unwritten.push_back(slot);
    registers_.push_back(pinned(slot));
  }
}

void Decoder::mark_targets(const std::vector<ptx::Operand>& operands) {
  for (const ptx::Operand& operand : operands) {
    if (operand.kind != ptx::Operand::Kind::label) {
      continue;
    }
    const std::optional<uint32_t> target = function_.labels[operand.index].instruction;
    if (target && !label_blocks_.contains(*target)) {
      label_blocks_[*target] = new_block();
    }
  }
}

void Decoder::enter_label(uint32_t instruction_index) {
  if (const auto found = label_blocks_.find(instruction_index); found != label_blocks_.end()) {
    jump(found->second);
    enter(found->second);
  }
}

uint32_t Decoder::block_at(const ptx::Operand& label) {
  if (label.kind != ptx::Operand::Kind::label || !function_.labels[label.index].instruction) {
    invalid("needs a label to go to");
  }
  return label_blocks_.at(*function_.labels[label.index].instruction);
}

void Decoder::begin(const ptx::Instruction& instruction) {
  instruction_ = &instruction;
  modifiers = Modifiers(instruction);
  operands_read_ = 0;
  announced_ = false;
  site_ = program().sites.size();
  program().sites.push_back({&instruction, number_, environment_.lines.of(instruction)});
}

// A guard becomes a branch, so that no other op needs to know of guards.
void Decoder::decode(const ptx::Instruction& instruction) {
  begin(instruction);
  const Definition* definition = definition_of(instruction);
  if (definition == nullptr) {
    unsupported();
  }
  const std::optional<ptx::Operand>& guard = instruction.guard;
  const std::optional<uint32_t> skip =
      guard && instruction.opcode != "bra" ? std::optional(new_block()) : std::nullopt;
  if (skip) {
    branch(registers_[guard->index], guard->negated, *skip);
  }
  try {
    definition->decode(*this);
  } catch (const SizeMismatch&) {
    invalid("has an operand of the wrong size");
  }
  if (!modifiers.empty()) {
    unsupported();
  }
  if (operands_read_ != operand_count()) {
    invalid(fmt::format("cannot take {}", counted(operand_count(), "operand")));
  }
  announce();
  if (skip) {
    jump(*skip);
    enter(*skip);
  }
}

void Decoder::announce() {
  if (environment_.observed && !std::exchange(announced_, true)) {
    emit({tell_observer});
  }
}

ptx::Type Decoder::take_type() {
  const std::optional<ptx::Type> type = modifiers.take_type();
  if (!type || type->bytes > sizeof(uint64_t) || type->kind == ptx::TypeKind::opaque) {
    unsupported();
  }
  return *type;
}

const LaneFunction& Decoder::choose(Overloads functions, ptx::Type type) const {
  for (const LaneFunction& function : functions) {
    if (suits(function.type, type)) {
      return function;
    }
  }
  unsupported();
}

Value Decoder::carry() {
  if (!carry_) {
    carry_ = variable(sizeof(Flag));
  }
  return *carry_;
}

void Decoder::unsupported(const std::string& what) const {
  const std::string missing =
      what.empty() ? fmt::format("the instruction '{}'", instruction_->spelling()) : what;
  throw Error(Status::unsupported,
              fmt::format("the CPU device does not support {}; run this kernel on a GPU", missing),
              environment_.lines.of(*instruction_).location());
}

// A modifier that is not understood may well explain the operands.
void Decoder::invalid(std::string_view problem) const {
  if (!modifiers.empty()) {
    unsupported();
  }
  throw Error(fmt::format("'{}' {}", instruction_->spelling(), problem),
              {module().file, instruction_->line});
}

}  // namespace kernelpad::cpu
