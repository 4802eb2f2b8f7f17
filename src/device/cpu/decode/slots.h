#pragma once

#include <array>
#include <span>
#include <vector>

#include "device/cpu/decode/builder.h"

namespace kernelpad::cpu {

// Gives values their slots. One that lives within a basic block shares its slot with others, which
// keeps a wave's registers in the nearest cache; one that lives longer has its own.
class SlotAllocator {
 public:
  explicit SlotAllocator(Program& program) : program_(program) {}

  // For one function that has been laid out: replaces the values in its steps by slots, and returns
  // a station for each block.
  std::vector<Station> allocate(std::vector<BasicBlock>& blocks, std::vector<ValueInfo>& values);

 private:
  void place_temporaries(BasicBlock& block, std::vector<ValueInfo>& values);
  Slot take_temporary(unsigned bytes);

  Program& program_;
  std::array<std::vector<Slot>, 9> free_temporaries_;  // by size
};

std::vector<Slot> live_slots(const Station& station);

}  // namespace kernelpad::cpu
