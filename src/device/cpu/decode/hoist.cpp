#include "device/cpu/decode/hoist.h"

#include <algorithm>

namespace kernelpad::cpu {
namespace {

struct Usage {
  unsigned reads = 0;
  unsigned writes = 0;
  const BasicBlock* written_in = nullptr;
  bool read_first_in_entry = false;  // before the block has written it
  bool read_first_elsewhere = false;
};

std::vector<Usage> usage_of(std::vector<BasicBlock>& blocks, size_t value_count) {
  std::vector<Usage> usages(value_count);
  for (BasicBlock& block : blocks) {
    for (Step& step : block.steps) {
      for (const uint32_t id : step.in()) {
        Usage& usage = usages[id];
        ++usage.reads;
        (&block == blocks.data() ? usage.read_first_in_entry : usage.read_first_elsewhere) |=
            usage.written_in != &block;
      }
      for (const uint32_t id : step.out()) {
        ++usages[id].writes;
        usages[id].written_in = &block;
      }
    }
  }
  return usages;
}

void move_to_prologue(Program& program, Step step, std::vector<ValueInfo>& values) {
  for (Slot& id : step.in()) {
    id = *values[id].slot;
  }
  for (Slot& id : step.out()) {
    values[id].invariant = true;
    values[id].slot = add_register(program, values[id].bytes, Lifetime::pinned);
    id = *values[id].slot;
  }
  program.prologue.push_back(step.op);
}

}  // namespace

void hoist_invariants(Program& program, std::vector<BasicBlock>& blocks,
                      std::vector<ValueInfo>& values) {
  const std::vector<Usage> usages = usage_of(blocks, values.size());
  const auto is_invariant = [&](uint32_t id) { return values[id].invariant; };
  const auto is_unused = [&](uint32_t id) { return usages[id].reads == 0 && !values[id].slot; };
  // A register that may be read before it is written must keep its poison.
  const auto has_one_value = [&](uint32_t id) {
    const Usage& usage = usages[id];
    const bool written_first = !usage.read_first_in_entry &&
                               (usage.written_in == blocks.data() || !usage.read_first_elsewhere);
    return usage.writes == 1 && written_first && !values[id].slot;
  };
  for (BasicBlock& block : blocks) {
    std::vector<Step> kept;
    for (Step& step : block.steps) {
      if (step.pure && std::ranges::all_of(step.out(), is_unused)) {
        continue;
      }
      if (step.pure && std::ranges::all_of(step.in(), is_invariant) &&
          std::ranges::all_of(step.out(), has_one_value)) {
        move_to_prologue(program, step, values);
      } else {
        kept.push_back(step);
      }
    }
    block.steps = std::move(kept);
  }
}

}  // namespace kernelpad::cpu
