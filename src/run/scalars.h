#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compile/signature.h"
#include "experiment/number.h"
#include "report/report.h"

// Scalars as the device stores them, in the low bytes of 64 bits.
namespace kernelpad {

// Nothing if the value does not fit: a fraction or out of range for an integer, and for a float,
// so large or so small that it would become infinity or zero.
std::optional<uint64_t> encode_scalar(const Type& type, Number value);

Scalar decode_scalar(TypeKind kind, uint64_t bytes, uint64_t bits);

// "holds whole numbers from -128 to 127", to follow a type's name.
std::string range_of(const Type& type);

}  // namespace kernelpad
