#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "experiment/number.h"

namespace kernelpad {

using NameLookup = std::function<Number(const std::string& name)>;

// Evaluates C arithmetic with ceil_div, min and max. Throws Error with no place.
Number evaluate_size_expression(std::string_view text, const NameLookup& lookup);

}  // namespace kernelpad
