#include "device/cpu/decode/slots.h"

#include <ranges>

namespace kernelpad::cpu {
namespace {

constexpr uint64_t most_liveness_words = 32 << 20;

// Gives a slot to each value that some block reads before it writes it.
void place_tracked(Program& program, std::vector<BasicBlock>& blocks,
                   std::vector<ValueInfo>& values) {
  std::vector<const BasicBlock*> written_in(values.size());
  for (BasicBlock& block : blocks) {
    for (Step& step : block.steps) {
      for (const uint32_t id : step.in()) {
        if (!values[id].slot && written_in[id] != &block) {
          values[id].slot = add_register(program, values[id].bytes, Lifetime::tracked);
        }
      }
      for (const uint32_t id : step.out()) {
        written_in[id] = &block;
      }
    }
  }
}

// From what is live after the block, gives what is live before it.
void carry_back(BasicBlock& block, Slot first, Slot end, std::vector<uint64_t>& live) {
  const auto mark = [&](std::span<const Slot> slots, bool is_live) {
    for (const Slot slot : slots) {
      if (slot >= first && slot < end) {
        uint64_t& word = live[(slot - first) / 64];
        const uint64_t bit = uint64_t{1} << (slot - first) % 64;
        word = is_live ? word | bit : word & ~bit;
      }
    }
  };
  for (Step& step : std::views::reverse(block.steps)) {
    mark(step.out(), false);
    mark(step.in(), true);
  }
}

std::vector<Station> find_liveness(std::vector<BasicBlock>& blocks, Slot first, Slot end) {
  const size_t word_count = (end - first + 63) / 64;
  if (word_count * blocks.size() > most_liveness_words) {
    throw Error(Status::unsupported,
                "this kernel has too many registers and branches for the CPU device");
  }
  std::vector<Station> stations;
  stations.reserve(blocks.size());
  for (const BasicBlock& block : blocks) {
    stations.push_back({block.site, first, std::vector<uint64_t>(word_count)});
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (size_t index = blocks.size(); index-- > 0;) {
      std::vector<uint64_t> live(word_count);
      for (const uint32_t successor : blocks[index].successors) {
        std::ranges::transform(live, stations[successor].live, live.begin(), std::bit_or());
      }
      carry_back(blocks[index], first, end, live);
      changed |= live != stations[index].live;
      stations[index].live = std::move(live);
    }
  }
  return stations;
}

}  // namespace

std::vector<Station> SlotAllocator::allocate(std::vector<BasicBlock>& blocks,
                                             std::vector<ValueInfo>& values) {
  const Slot first = program_.registers.size();
  place_tracked(program_, blocks, values);
  const Slot end = program_.registers.size();
  for (BasicBlock& block : blocks) {
    place_temporaries(block, values);
  }
  return find_liveness(blocks, first, end);
}

// Going backwards, a temporary takes a slot at its last use, and gives it up where it is written.
void SlotAllocator::place_temporaries(BasicBlock& block, std::vector<ValueInfo>& values) {
  const auto place = [&](Slot& id) {
    ValueInfo& value = values[id];
    if (!value.slot) {
      value.slot = take_temporary(value.bytes);
    }
    id = *value.slot;
  };
  for (Step& step : std::views::reverse(block.steps)) {
    const std::array written = step.op.out;
    std::ranges::for_each(step.out(), place);
    for (const uint32_t id : std::span(written).first(step.outputs)) {
      ValueInfo& value = values[id];
      if (value.slot && program_.registers[*value.slot].lifetime == Lifetime::temporary) {
        free_temporaries_[value.bytes].push_back(*value.slot);
        value.slot.reset();
      }
    }
    std::ranges::for_each(step.in(), place);
  }
}

Slot SlotAllocator::take_temporary(unsigned bytes) {
  std::vector<Slot>& free = free_temporaries_[bytes];
  if (free.empty()) {
    return add_register(program_, bytes, Lifetime::temporary);
  }
  const Slot slot = free.back();
  free.pop_back();
  return slot;
}

std::vector<Slot> live_slots(const Station& station) {
  std::vector<Slot> slots;
  for (size_t word = 0; word < station.live.size(); ++word) {
    for (const unsigned bit : Bits{station.live[word]}) {
      slots.push_back(station.first_tracked + word * 64 + bit);
    }
  }
  return slots;
}

}  // namespace kernelpad::cpu
