#include "device/cpu/execute/control.h"
#include "device/cpu/execute/faults.h"
#include "device/cpu/instructions/definitions.h"

namespace kernelpad::cpu {
namespace {

[[noreturn]] void throw_trap(Wave& wave, const Op& op, std::string_view deed) {
  throw Fault(finding_at(wave, op, wave.paths.active(), FindingKind::trap, deed));
}

const Op* run_trap(Wave& wave, const Op& op) {
  throw_trap(wave, op, "executes a trap");
}

const Op* run_missed_table(Wave& wave, const Op& op) {
  throw_trap(wave, op, "branches past the end of its table of labels");
}

void branch(Decoder& decoder) {
  decoder.modifiers.take("uni");
  const uint32_t target = decoder.block_at(decoder.operand(0));
  decoder.announce();
  if (const std::optional<ptx::Operand>& guard = decoder.instruction().guard) {
    decoder.branch(decoder.register_value(guard->index), !guard->negated, target);
  } else {
    decoder.jump(target);
  }
}

void branch_by_index(Decoder& decoder) {
  decoder.modifiers.take("idx");
  decoder.modifiers.take("uni");
  const Value index = decoder.source(0, type_of<u32>);
  const ptx::Operand& table = decoder.operand(1);
  if (table.kind != ptx::Operand::Kind::label) {
    decoder.invalid("needs a .branchtargets list");
  }
  decoder.announce();
  u32 position = 0;
  for (const ptx::Operand& label : decoder.function().labels[table.index].targets) {
    const Value chosen = decoder.compute([](u32 a, u32 b) -> Flag { return a == b; }, index,
                                         decoder.constant(position++));
    decoder.branch(chosen, true, decoder.block_at(label));
  }
  decoder.end_block(run_missed_table, {}, {});
}

template <Handler handler>
void end_thread(Decoder& decoder) {
  decoder.announce();
  decoder.end_block(handler, {}, {});
}

// Sleeping for no time is allowed. A loop that sleeps is surely waiting for something.
void sleep(Decoder& decoder) {
  decoder.source(0, decoder.take_type());
  decoder.emit({run_poll});
}

constexpr Definition definitions[] = {
    {"bra", branch},
    {"brx", branch_by_index},
    {"exit", end_thread<run_exit>},
    {"trap", end_thread<run_trap>},
    {"brkpt", end_thread<run_trap>},
    {"nanosleep", sleep},
};

}  // namespace

Definitions branch_instructions() {
  return definitions;
}

}  // namespace kernelpad::cpu
