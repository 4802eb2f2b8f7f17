#include "device/cpu/observers/observer.h"

#include "device/cpu/execute/block.h"

namespace kernelpad::cpu {
namespace {

const Site& site_of(const Wave& wave, const Op& op) {
  return wave.context.program.sites[op.site];
}

const ProgramFunction& function_of(const Wave& wave, const Op& op) {
  return wave.context.program.functions[site_of(wave, op).function];
}

}  // namespace

const ptx::Function& Execution::function() const {
  return *function_of(wave_, op_).source;
}

const ptx::Instruction& Execution::instruction() const {
  return *site_of(wave_, op_).instruction;
}

const SourceLine& Execution::source() const {
  return site_of(wave_, op_).source;
}

Dim3 Execution::block() const {
  return wave_.block.place();
}

unsigned Execution::thread_count() const {
  return wave_.paths.active().count();
}

std::vector<unsigned> Execution::threads() const {
  std::vector<unsigned> threads;
  wave_.paths.active().for_each(
      [&](unsigned lane) { threads.push_back(wave_.first_thread + lane); });
  return threads;
}

std::optional<uint64_t> Execution::register_bits(unsigned thread, std::string_view name) const {
  const std::vector<ptx::Register>& registers = function().registers;
  const auto found = std::ranges::find(registers, name, &ptx::Register::name);
  if (found == registers.end() || thread >= wave_.context.launch.block.volume()) {
    return std::nullopt;
  }
  const Slot slot = function_of(wave_, op_).registers[found - registers.begin()];
  return wave_.block.wave_of(thread).value(slot, thread % wave_lanes);
}

const Op* tell_observer(Wave& wave, const Op& op) {
  wave.context.observer->executed({wave, op});
  return &op + 1;
}

}  // namespace kernelpad::cpu
