#pragma once

#include <functional>

#include "device/cpu/decode/decoder.h"

// The ops that modifiers add around a floating-point operation, so that each is written once.
// 16-bit values are widened to floats, worked on, and rounded back.
namespace kernelpad::cpu {

// For a float or a double, whichever `value` is.
Value apply_to_float(Decoder& decoder, Overloads functions, Value value);

// Whether a type has 16-bit floats, alone or in a pair.
bool is_small_float(ptx::Type type);

// The type of one of a pair; otherwise the type itself.
ptx::Type part_type(ptx::Type type);

// The one or two values in a register, and back.
std::vector<Value> parts_of(Decoder& decoder, Value value, ptx::Type type);
Value joined(Decoder& decoder, const std::vector<Value>& parts);

// `type` is that of the value, which is not a pair. A float or a double stays as it is.
Value widen(Decoder& decoder, Value value, ptx::Type type);

// A float or a double, to `type`.
Value round_to(Decoder& decoder, Value value, ptx::Type type);

// For .ftz, on a value of `type`.
Value flush(Decoder& decoder, Value value, ptx::Type type);

// For .sat and .relu, on a float or a double.
Value saturate(Decoder& decoder, Value value);
Value rectify(Decoder& decoder, Value value);

// "rn", "rz", "rm", "rp" or "".
std::string_view take_rounding(Decoder& decoder);

// The ops that `compute` emits round as `rounding` says.
Value with_rounding(Decoder& decoder, std::string_view rounding,
                    const std::function<Value()>& compute);

}  // namespace kernelpad::cpu
