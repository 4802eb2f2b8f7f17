#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "device/cpu/decode/lane_function.h"
#include "device/cpu/execute/program.h"

namespace kernelpad::cpu {

// A register that has no slot yet.
struct Value {
  uint32_t id = 0;

  bool operator==(const Value&) const = default;
};

struct ValueInfo {
  uint8_t bytes = 4;
  bool intermediate = false;  // written once, within one instruction
  std::optional<Slot> slot;   // set from the start for a pinned one
  bool invariant = false;     // the same in every block of a launch
  std::optional<uint64_t> constant;
};

// An op whose `in` and `out` hold the ids of Values.
struct Step {
  Op op;
  Handler scalar = nullptr;
  uint8_t inputs = 0;
  uint8_t outputs = 0;
  bool pure = false;  // it cannot fault, and its outputs follow from its inputs alone

  std::span<Slot> in() { return {op.in.data(), inputs}; }
  std::span<Slot> out() { return {op.out.data(), outputs}; }
};

struct BasicBlock {
  std::vector<Step> steps;
  std::vector<uint32_t> successors;  // they become the last step's targets
  std::optional<uint32_t> callee;    // whose entry becomes the target after those
  uint32_t site = 0;
};

Slot add_register(Program& program, unsigned bytes, Lifetime lifetime);

// Collects one function's ops into basic blocks, of which the first is the entry.
class Builder {
 public:
  Builder(Program& program, InstructionSet set) : program_(program), set_(set) {}

  Program& program() { return program_; }
  InstructionSet instruction_set() const { return set_; }
  std::vector<BasicBlock>& blocks() { return blocks_; }
  std::vector<ValueInfo>& values() { return values_; }

  Value variable(unsigned bytes) { return add_value({.bytes = static_cast<uint8_t>(bytes)}); }
  Value intermediate(unsigned bytes) { return add_value({static_cast<uint8_t>(bytes), true}); }
  Value pinned(Slot slot, bool invariant = false) {
    return add_value({program_.registers[slot].bytes, false, slot, invariant});
  }
  Value constant(uint64_t bits, unsigned bytes);
  template <typename T>
  Value constant(T value) {
    return constant(bits_of(value), sizeof(T));
  }
  std::optional<uint64_t> constant_in(Value value) const { return values_[value.id].constant; }
  unsigned bytes_of(Value value) const { return values_[value.id].bytes; }

  // The result is good until the next call.
  Op& emit(Handlers handlers, const std::vector<Value>& in = {},
           const std::vector<Value>& out = {});

  // Those of the current block.
  std::vector<Step>& steps() { return blocks_[current_].steps; }

  // Each checks its arguments' sizes, since the handlers trust them.
  Value apply(const LaneFunction& function, const std::vector<Value>& arguments);
  template <Form form = Form::plain, typename Lambda, typename... Arguments>
  Value compute(Lambda lambda, Arguments... arguments) {
    return apply(lane_function<form>(lambda), {arguments...});
  }

  // Where it can, this has the op that made `from` write to `to`, so `from` must not be used again.
  void move(Value to, Value from);

  // Truncates, or extends with zeros or the sign.
  Value resize(Value value, unsigned bytes, bool is_signed = false);
  Value sum(Value left, Value right);
  Value negation(Value flag);

  uint32_t new_block();
  void enter(uint32_t block) { current_ = block; }
  uint32_t current_block() const { return current_; }

  // Ends the current block with an op that passes control on, and enters a new block.
  Op& end_block(Handler handler, const std::vector<Value>& in,
                const std::vector<uint32_t>& successors);

  // The same, where the new block is the one successor: for an op at which lanes may wait.
  Op& pause(Handler handler, const std::vector<Value>& in);

  void jump(uint32_t target);
  // Lanes whose flag is `when` go to `target`, and the others on to a new block.
  void branch(Value flag, bool when, uint32_t target);

 protected:
  uint32_t site_ = 0;

 private:
  Value add_value(const ValueInfo& info);

  Program& program_;
  InstructionSet set_;
  std::vector<BasicBlock> blocks_ = {{}};
  uint32_t current_ = 0;
  std::vector<ValueInfo> values_;
  std::map<std::pair<uint64_t, unsigned>, Value> constants_;
};

// Thrown by `apply`, for the decoder to put into words.
struct SizeMismatch : std::exception {};

}  // namespace kernelpad::cpu
