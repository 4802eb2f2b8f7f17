#pragma once

#include <vector>

#include "device/cpu/decode/decoder.h"

namespace kernelpad::cpu {

// One, two or four neighbouring values of `bytes` each, 16 bytes at most, as one access.
std::vector<Value> load(Decoder& decoder, const Place& place, unsigned bytes, unsigned count = 1);
void store(Decoder& decoder, const Place& place, const std::vector<Value>& values);

// An op whose first input is the place's base.
void emit_access(Decoder& decoder, Handlers handlers, const Place& place, std::vector<Value> in,
                 const std::vector<Value>& out);

// Takes a scope, cache operators and hints, none of which changes what an access does here. Returns
// whether the instruction has an extra operand for a cache policy.
bool take_hints(Decoder& decoder);

}  // namespace kernelpad::cpu
