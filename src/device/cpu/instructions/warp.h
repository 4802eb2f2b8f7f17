#pragma once

#include "device/cpu/decode/decoder.h"

namespace kernelpad::cpu {

// Waits for the lanes in `members`.
void synchronise_warp(Decoder& decoder, Value members);

// The 32-bit result that was left for each lane while it waited.
Value collect_result(Decoder& decoder);

}  // namespace kernelpad::cpu
