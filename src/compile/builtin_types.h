#pragma once

#include <optional>
#include <string_view>

#include "compile/signature.h"

namespace kernelpad {

// The type that CUDA C++ spells so without a header of the user's: scalars in any word order
// ("long unsigned"), the <cstdint> names, size_t, half, __nv_bfloat16, and the vector types.
// Its `name` is the one that a signature gives the same type, such as "unsigned int" or "__half".
std::optional<Type> builtin_type(std::string_view spelling);

}  // namespace kernelpad
