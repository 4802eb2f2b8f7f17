#pragma once

#include <vector>

#include "device/cpu/decode/builder.h"

namespace kernelpad::cpu {

// Drops the blocks that cannot be reached, and orders the rest so that running the lowest first
// makes lanes reconverge: each block after all that lead to it, each loop in one piece, and one
// block at the end of a loop where its lanes gather for the next turn.
void lay_out(std::vector<BasicBlock>& blocks);

}  // namespace kernelpad::cpu
