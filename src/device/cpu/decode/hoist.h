#pragma once

#include "device/cpu/decode/builder.h"

namespace kernelpad::cpu {

// Moves the steps whose results are the same in every block of a launch, such as those made from
// parameters and thread indices, to Program::prologue. Drops those whose results nothing reads. The
// function must have been laid out.
void hoist_invariants(Program& program, std::vector<BasicBlock>& blocks,
                      std::vector<ValueInfo>& values);

}  // namespace kernelpad::cpu
