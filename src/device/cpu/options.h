#pragma once

#include <optional>

namespace kernelpad::cpu {

class Observer;

// Each includes those before it. All give the same answers.
enum class InstructionSet { baseline, avx2, avx512 };

InstructionSet best_instruction_set();

struct Options {
  // Must outlive the device. With one, kernels run on the calling thread, in a fixed order.
  Observer* observer = nullptr;
  unsigned threads = 0;                           // 0 for one on each core
  std::optional<InstructionSet> instruction_set;  // the best there is, unless set
};

}  // namespace kernelpad::cpu
