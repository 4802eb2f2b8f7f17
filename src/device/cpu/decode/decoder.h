#pragma once

#include <string>
#include <string_view>

#include "device/cpu/decode/builder.h"
#include "device/cpu/decode/frame.h"
#include "device/cpu/decode/modifiers.h"
#include "device/cpu/decode/symbols.h"

namespace kernelpad::cpu {

// An address as a memory op takes it.
struct Place {
  Value base;
  int64_t offset = 0;
  Window window = Window::generic;
};

// Turns one function's instructions into ops. A definition takes its modifiers, then reads its
// operands, computes, and assigns its results last, since they may be the same registers.
class Decoder : public Builder {
 public:
  Decoder(const Environment& environment, Program& program, Symbols& symbols, uint32_t number);

  void decode_function();

  const ptx::Module& module() const { return environment_.module; }
  const ptx::Function& function() const { return function_; }
  const ptx::Instruction& instruction() const { return *instruction_; }
  const Frame& frame() const { return frame_; }
  Symbols& symbols() { return symbols_; }

  Modifiers modifiers;

  // The next type among the modifiers, which must fit a register.
  ptx::Type take_type();

  // The meaning of the first choice that is among the modifiers. One must be.
  template <typename Meaning>
  Meaning take_choice(std::initializer_list<std::pair<std::string_view, Meaning>> choices) {
    for (const auto& [name, meaning] : choices) {
      if (modifiers.take(name)) {
        return meaning;
      }
    }
    unsupported();
  }

  size_t operand_count() const { return instruction_->operands.size(); }
  const ptx::Operand& operand(size_t index);

  // The `count` parts of a vector, or a lone operand.
  std::span<const ptx::Operand> elements(size_t index, size_t count);

  Value source(const ptx::Operand& operand, ptx::Type type);
  Value source(size_t index, ptx::Type type) { return source(operand(index), type); }
  void assign(const ptx::Operand& operand, Value value);
  void assign(size_t index, Value value) { assign(operand(index), value); }

  // For ld, st and cvt, whose registers may be wider than their type.
  Value narrowed_source(const ptx::Operand& operand, ptx::Type type);
  void assign_extended(const ptx::Operand& operand, Value value, ptx::Type type);

  // For "d|p", or "d" alone, whose second is null.
  const ptx::Operand& first_of_pair(size_t index);
  const ptx::Operand* second_of_pair(size_t index);

  const LaneFunction& choose(Overloads functions, ptx::Type type) const;

  // The function of the operands from 1 on.
  Value apply_to_operands(const LaneFunction& function, ptx::Type type);

  // A whole instruction whose one type chooses among the lambda's instances.
  template <Form form = Form::plain, typename TypeList, typename Lambda>
  void define(TypeList types, Lambda lambda) {
    const ptx::Type type = take_type();
    assign(0, apply_to_operands(choose(overloads<form>(types, lambda), type), type));
  }

  // The state space of the variable that an operand names, if it names one.
  std::optional<ptx::Space> space_of(const ptx::Operand& operand) const;
  Window window_for(ptx::Space space) const;
  Place variable_place(const ptx::Operand& variable);
  Place frame_place(int64_t offset);
  Place place(const ptx::Operand& address, ptx::Space space);

  Value register_value(uint32_t index) const { return registers_[index]; }
  Value link() { return pinned(program().functions[number_].link); }
  Value carry();
  uint32_t block_at(const ptx::Operand& label);

  // Tells any observer of this instruction now, for one that is about to pass control on.
  void announce();

  // `what` is the instruction unless given.
  [[noreturn]] void unsupported(const std::string& what = {}) const;
  // `problem` goes on from the instruction's name.
  [[noreturn]] void invalid(std::string_view problem) const;

 private:
  void declare_registers();
  void mark_targets(const std::vector<ptx::Operand>& operands);
  void begin(const ptx::Instruction& instruction);
  void decode(const ptx::Instruction& instruction);
  void enter_label(uint32_t instruction_index);
  Value register_source(const ptx::Operand& operand);

  const Environment& environment_;
  Symbols& symbols_;
  uint32_t number_;
  const ptx::Function& function_;
  Frame frame_;
  std::vector<Value> registers_;
  std::map<uint32_t, uint32_t> label_blocks_;  // by instruction
  std::optional<Value> carry_;

  const ptx::Instruction* instruction_ = nullptr;
  size_t operands_read_ = 0;
  bool announced_ = false;
};

}  // namespace kernelpad::cpu
