#include <set>

#include <fmt/format.h>

#include "device/cpu/execute/control.h"
#include "device/cpu/execute/faults.h"
#include "device/cpu/instructions/definitions.h"
#include "device/cpu/instructions/memory.h"
#include "device/cpu/instructions/system_calls.h"
#include "support/names.h"

// Arguments and results pass through the callee's frame, which starts where the caller's ends.
namespace kernelpad::cpu {
namespace {

using Kind = ptx::Operand::Kind;
using Operands = std::span<const ptx::Operand>;

struct Call {
  Operands results;
  const ptx::Operand* target = nullptr;
  Operands arguments;
};

Call read_call(Decoder& decoder) {
  size_t next = 0;
  const auto take_list = [&]() -> Operands {
    const bool present =
        next < decoder.operand_count() && decoder.instruction().operands[next].kind == Kind::list;
    return present ? Operands(decoder.operand(next++).parts) : Operands();
  };
  const Call call = {take_list(), &decoder.operand(next++), take_list()};
  if (call.target->kind != Kind::function) {
    decoder.operand(next);  // a prototype or a list of targets, which the sizes make needless
  }
  return call;
}

// 0 for a constant, which fits any parameter.
uint64_t size_of(Decoder& decoder, const ptx::Operand& operand) {
  const ptx::Function& caller = decoder.function();
  switch (operand.kind) {
    case Kind::frame_variable:
      return caller.variables[operand.index].bytes;
    case Kind::parameter:
      return caller.parameters[operand.index].bytes;
    case Kind::result:
      return caller.results[operand.index].bytes;
    case Kind::reg:
      return caller.registers[operand.index].type.bytes;
    default:
      return 0;
  }
}

bool fits(Decoder& decoder, const Call& call, const ptx::Function& callee) {
  const auto same_size = [&](const ptx::Operand& operand, const ptx::Variable& variable) {
    const uint64_t bytes = size_of(decoder, operand);
    return bytes == variable.bytes || (bytes == 0 && !decoder.space_of(operand));
  };
  return !callee.entry && std::ranges::equal(call.arguments, callee.parameters, same_size) &&
         (call.results.empty() || std::ranges::equal(call.results, callee.results, same_size));
}

// The type in which a whole variable passes through a register.
ptx::Type scalar_type(Decoder& decoder, const ptx::Variable& variable) {
  if (variable.bytes != variable.type.bytes || variable.bytes > sizeof(u64)) {
    decoder.unsupported(fmt::format("passing '{}' in registers", variable.name));
  }
  return variable.type;
}

void copy(Decoder& decoder, Place to, Place from, uint64_t bytes) {
  // A kernel's own parameters may have any alignment.
  const uint64_t most = from.window == Window::parameter ? 1 : sizeof(u64);
  while (bytes > 0) {
    const unsigned piece = std::bit_floor(std::min(bytes, most));
    store(decoder, to, load(decoder, from, piece));
    to.offset += piece;
    from.offset += piece;
    bytes -= piece;
  }
}

void call_defined(Decoder& decoder, const Call& call, const ptx::Function& callee) {
  const Frame frame(decoder.module(), callee);
  const int64_t start = decoder.frame().bytes;
  const int64_t gap = start - decoder.frame().top;
  decoder.emit({run_reserve}).constant = gap + frame.bytes;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const ptx::Operand& argument = call.arguments[index];
    const Place to = decoder.frame_place(start + frame.parameters[index]);
    if (decoder.space_of(argument) == ptx::Space::parameter) {
      copy(decoder, to, decoder.variable_place(argument), callee.parameters[index].bytes);
    } else {
      store(decoder, to,
            {decoder.source(argument, scalar_type(decoder, callee.parameters[index]))});
    }
  }

  const uint32_t number = decoder.symbols().function_number(callee);
  const Value top = decoder.pinned(stack_top_slot);
  decoder.move(top, decoder.sum(top, decoder.constant<u32>(gap + frame.top)));
  decoder.blocks()[decoder.current_block()].callee = number;
  decoder.pause(run_call, {decoder.pinned(decoder.program().functions[number].link)});
  decoder.move(top, decoder.sum(top, decoder.constant<u32>(-gap - frame.top)));

  for (size_t index = 0; index < call.results.size(); ++index) {
    const ptx::Operand& result = call.results[index];
    const Place from = decoder.frame_place(start + frame.results[index]);
    if (decoder.space_of(result) == ptx::Space::parameter) {
      copy(decoder, decoder.variable_place(result), from, callee.results[index].bytes);
    } else {
      decoder.assign(result,
                     load(decoder, from, scalar_type(decoder, callee.results[index]).bytes)[0]);
    }
  }
}

void call_system(Decoder& decoder, const Call& call, const ptx::Function& callee) {
  const SystemCall* system = system_call_named(callee.name);
  const std::string& name = callee.name;
  const bool from_driver =
      name == "malloc" || name == "free" || name.starts_with("__") || name.starts_with("cuda");
  if (system == nullptr && !from_driver) {
    decoder.invalid(
        fmt::format("calls '{}', which is declared but not defined", demangled_name(name)));
  }
  if (system == nullptr) {
    decoder.unsupported(fmt::format("calls to '{}', which this module does not define",
                                    demangled_name(callee.name)));
  }
  if (!std::ranges::equal(callee.parameters, system->parameter_bytes, {}, &ptx::Variable::bytes) ||
      (!callee.results.empty() && callee.results[0].bytes != sizeof(u32))) {
    decoder.invalid(fmt::format("calls '{}', which is declared with the wrong types", callee.name));
  }
  std::vector<Value> in;
  for (const ptx::Operand& argument : call.arguments) {
    const unsigned bytes = system->parameter_bytes[in.size()];
    const bool in_memory = decoder.space_of(argument) == ptx::Space::parameter;
    in.push_back(in_memory ? load(decoder, decoder.variable_place(argument), bytes)[0]
                           : decoder.source(argument, bits_type(bytes)));
  }
  const Value result = decoder.intermediate(sizeof(u32));
  decoder.emit({system->handler}, in, {result});
  if (call.results.empty()) {
    return;
  }
  if (decoder.space_of(call.results[0]) == ptx::Space::parameter) {
    store(decoder, decoder.variable_place(call.results[0]), {result});
  } else {
    decoder.assign(call.results[0], result);
  }
}

std::set<uint32_t> functions_with_pointers(const ptx::Module& module) {
  std::set<uint32_t> found;
  for (const ptx::Variable& variable : module.variables) {
    for (const ptx::Relocation& relocation : variable.relocations) {
      if (relocation.function) {
        found.insert(relocation.index);
      }
    }
  }
  for (const ptx::Function& function : module.functions) {
    for (const ptx::Instruction& instruction : function.instructions) {
      if (instruction.opcode == "mov" && instruction.operands[1].kind == Kind::function) {
        found.insert(instruction.operands[1].index);
      }
    }
  }
  return found;
}

const Op* run_stray_call(Wave& wave, const Op& op) {
  throw Fault(finding_at(wave, op, wave.paths.active(), FindingKind::trap,
                         "calls through a pointer that is not to a function of that type"));
}

// As a choice among direct calls, so that no pointer can lead anywhere else.
void call_through_pointer(Decoder& decoder, const Call& call) {
  const Value pointer = decoder.source(*call.target, type_of<u64>);
  const uint32_t done = decoder.new_block();
  for (const uint32_t index : functions_with_pointers(decoder.module())) {
    const ptx::Function& callee = decoder.module().functions[index];
    if (!callee.defined || !fits(decoder, call, callee)) {
      continue;
    }
    const uint32_t other = decoder.new_block();
    decoder.branch(decoder.compute([](u64 a, u64 b) -> Flag { return a == b; }, pointer,
                                   decoder.constant(function_address(index))),
                   false, other);
    call_defined(decoder, call, callee);
    decoder.jump(done);
    decoder.enter(other);
  }
  decoder.end_block(run_stray_call, {}, {});
  decoder.enter(done);
}

void decode_call(Decoder& decoder) {
  decoder.modifiers.take("uni");
  const Call call = read_call(decoder);
  decoder.announce();
  if (call.target->kind != Kind::function) {
    call_through_pointer(decoder, call);
    return;
  }
  const ptx::Function& callee = decoder.module().functions[call.target->index];
  if (!fits(decoder, call, callee)) {
    decoder.invalid(fmt::format("does not match the declaration of '{}'", callee.name));
  }
  (callee.defined ? call_defined : call_system)(decoder, call, callee);
}

void decode_return(Decoder& decoder) {
  decoder.modifiers.take("uni");
  decoder.announce();
  end_function(decoder);
}

constexpr Definition definitions[] = {{"call", decode_call}, {"ret", decode_return}};

}  // namespace

void begin_function(Decoder& decoder) {
  const ptx::Function& function = decoder.function();
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const ptx::Variable& parameter = function.parameters[index];
    if (parameter.space != ptx::Space::reg) {
      continue;
    }
    if (function.entry) {
      throw Error("a kernel's parameters must be .param", {decoder.module().file, parameter.line});
    }
    const Place from = decoder.frame_place(decoder.frame().parameters[index]);
    decoder.move(decoder.register_value(parameter.register_index),
                 load(decoder, from, scalar_type(decoder, parameter).bytes)[0]);
  }
}

void end_function(Decoder& decoder) {
  const ptx::Function& function = decoder.function();
  if (function.entry) {
    decoder.end_block(run_exit, {}, {});
    return;
  }
  for (size_t index = 0; index < function.results.size(); ++index) {
    if (const ptx::Variable& result = function.results[index]; result.space == ptx::Space::reg) {
      store(decoder, decoder.frame_place(decoder.frame().results[index]),
            {decoder.register_value(result.register_index)});
    }
  }
  decoder.end_block(run_return, {decoder.link()}, {});
}

Definitions call_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu
