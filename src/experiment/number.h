#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

// The values of size expressions, and C's arithmetic on them with overflow made an error.
namespace kernelpad {

using Number = std::variant<int64_t, double>;

double real_of(Number number);

// The value as an integer, if it is a whole number that fits.
std::optional<int64_t> whole_of(Number number);

std::string to_string(Number number);

// `operation` is a C operator, or "ceil_div", "min" or "max". Both throw Error with no place.
Number apply_unary(char operation, Number operand);
Number apply_binary(std::string_view operation, Number left, Number right);

// A C literal without a sign: 42, 0xFFu, 1'000, 2.5e-3f. Throws Error with no place.
Number parse_number(std::string_view literal);

// An integer literal, which may be past the range of Number.
std::optional<uint64_t> parse_unsigned(std::string_view literal);

}  // namespace kernelpad
