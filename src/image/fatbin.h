#pragma once

#include <string_view>

#include "image/image.h"

namespace kernelpad::image {

constexpr std::string_view fatbin_magic = "\x50\xed\x55\xba";

// The cubins and the PTX, decompressed but not yet examined. Throws Damage.
Contents unpack_fatbin(std::string_view bytes);

// The length that a fatbin claims, for one that is trusted and came as a bare pointer.
uint64_t fatbin_length(const void* fatbin);

}  // namespace kernelpad::image
