#include "device/cpu/decode/builder.h"

#include <algorithm>

#include "device/cpu/execute/control.h"

namespace kernelpad::cpu {
namespace {

// Keeps a wave's storage within the reach of Register::offset.
constexpr uint32_t most_lane_bytes = 1 << 20;

const LaneFunction& sized(Overloads functions, unsigned bytes) {
  return *std::ranges::find(functions, bytes,
                            [](const LaneFunction& function) { return function.type.bytes; });
}

template <typename To, typename... From>
Overloads conversions_to(Types<From...> from) {
  return overloads<Form::linear>(from, []<typename T>(T value) -> To { return value; });
}

Overloads resizers(unsigned to_bytes, bool extends_sign) {
  switch (to_bytes) {
    case 1:
      return conversions_to<u8>(words);
    case 2:
      return extends_sign ? conversions_to<s16>(Types<s8>())
                          : conversions_to<u16>(Types<u8, u32, u64>());
    case 4:
      return extends_sign ? conversions_to<s32>(Types<s8, s16>())
                          : conversions_to<u32>(Types<u8, u16, u64>());
    default:
      return extends_sign ? conversions_to<s64>(Types<s8, s16, s32>())
                          : conversions_to<u64>(Types<u8, u16, u32>());
  }
}

}  // namespace

Slot add_register(Program& program, unsigned bytes, Lifetime lifetime) {
  if (program.lane_bytes > most_lane_bytes) {
    throw Error(Status::unsupported, "this kernel has too many registers for the CPU device");
  }
  // One byte may be a predicate, which must be 0 or 1.
  const uint64_t initial = bytes == 1 ? 1 : low_bytes(poison, bytes);
  program.registers.push_back({.value = {initial},
                               .offset = program.lane_bytes,
                               .bytes = static_cast<uint8_t>(bytes),
                               .lifetime = lifetime});
  program.lane_bytes += std::max(bytes, 2U);  // so that a warp's lanes fill whole cache lines
  return program.registers.size() - 1;
}

Value Builder::add_value(const ValueInfo& info) {
  values_.push_back(info);
  return {static_cast<uint32_t>(values_.size() - 1)};
}

Value Builder::constant(uint64_t bits, unsigned bytes) {
  const auto [found, added] = constants_.try_emplace({low_bytes(bits, bytes), bytes});
  if (added) {
    const Slot slot = add_register(program_, bytes, Lifetime::pinned);
    program_.registers[slot].value = {low_bytes(bits, bytes)};
    found->second = pinned(slot, true);
    values_.back().constant = low_bytes(bits, bytes);
  }
  return found->second;
}

Op& Builder::emit(Handlers handlers, const std::vector<Value>& in, const std::vector<Value>& out) {
  Step step = {{.run = handlers.wide, .site = site_},
               handlers.scalar,
               static_cast<uint8_t>(in.size()),
               static_cast<uint8_t>(out.size())};
  std::ranges::transform(in, step.op.in.begin(), &Value::id);
  std::ranges::transform(out, step.op.out.begin(), &Value::id);
  return steps().emplace_back(step).op;
}

Value Builder::apply(const LaneFunction& function, const std::vector<Value>& arguments) {
  if (!std::ranges::equal(function.argument_bytes, arguments, {}, {},
                          [&](Value value) { return bytes_of(value); })) {
    throw SizeMismatch();
  }
  const Value result = intermediate(function.result_bytes);
  emit(function.handlers(set_), arguments, {result});
  steps().back().pure = true;
  return result;
}

void Builder::move(Value to, Value from) {
  if (bytes_of(to) != bytes_of(from)) {
    throw SizeMismatch();
  }
  if (values_[from.id].intermediate && !steps().empty()) {
    const std::span out = steps().back().out();
    if (const auto found = std::ranges::find(out, from.id); found != out.end()) {
      *found = to.id;
      return;
    }
  }
  const Overloads copy =
      overloads<Form::linear>(every_size, []<typename T>(T value) -> T { return value; });
  apply(sized(copy, bytes_of(to)), {from});
  steps().back().op.out[0] = to.id;
}

Value Builder::resize(Value value, unsigned bytes, bool is_signed) {
  const unsigned from = bytes_of(value);
  return from == bytes ? value
                       : apply(sized(resizers(bytes, is_signed && from < bytes), from), {value});
}

Value Builder::sum(Value left, Value right) {
  const Overloads add =
      overloads<Form::linear>(words, []<typename T>(T a, T b) -> T { return a + b; });
  return apply(sized(add, std::max(bytes_of(left), 2U)), {left, right});
}

Value Builder::negation(Value flag) {
  return compute([](Flag value) -> Flag { return value ^ 1; }, flag);
}

uint32_t Builder::new_block() {
  blocks_.push_back({.site = site_});
  return blocks_.size() - 1;
}

Op& Builder::end_block(Handler handler, const std::vector<Value>& in,
                       const std::vector<uint32_t>& successors) {
  const uint32_t ended = current_;
  emit({handler}, in);
  blocks_[ended].successors = successors;
  enter(new_block());
  return blocks_[ended].steps.back().op;
}

Op& Builder::pause(Handler handler, const std::vector<Value>& in) {
  return end_block(handler, in, {static_cast<uint32_t>(blocks_.size())});
}

void Builder::jump(uint32_t target) {
  end_block(run_jump, {}, {target});
}

void Builder::branch(Value flag, bool when, uint32_t target) {
  const uint32_t next = blocks_.size();
  end_block(run_branch, {flag}, when ? std::vector{next, target} : std::vector{target, next});
}

}  // namespace kernelpad::cpu
