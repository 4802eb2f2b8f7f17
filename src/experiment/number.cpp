#include "experiment/number.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "support/error.h"

namespace kernelpad {
namespace {

__extension__ using Wide = __int128;

Number narrowed(Wide value) {
  if (value < std::numeric_limits<int64_t>::min() || value > std::numeric_limits<int64_t>::max()) {
    throw Error("the result overflows 64 bits");
  }
  return static_cast<int64_t>(value);
}

// What means the same for integers and reals.
template <typename Value>
std::optional<Value> common(std::string_view operation, Value left, Value right) {
  if (right == 0 && (operation == "/" || operation == "%" || operation == "ceil_div")) {
    throw Error("it divides by zero");
  }
  if (operation == "min" || operation == "max") {
    return operation == "min" ? std::min(left, right) : std::max(left, right);
  }
  switch (operation[0]) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return left / right;
    default:
      return std::nullopt;
  }
}

template <typename Value>
std::optional<bool> compared(std::string_view operation, Value left, Value right) {
  if (operation == "==" || operation == "!=") {
    return (left == right) == (operation == "==");
  }
  if (operation == "<" || operation == "<=") {
    return left < right || (operation == "<=" && left == right);
  }
  if (operation == ">" || operation == ">=") {
    return left > right || (operation == ">=" && left == right);
  }
  return std::nullopt;
}

Wide integer_result(std::string_view operation, Wide left, Wide right) {
  if (const auto result = common(operation, left, right)) {
    return *result;
  }
  if (operation == "ceil_div") {
    return left / right + static_cast<int>(left % right != 0 && (left < 0) == (right < 0));
  }
  if ((operation == "<<" || operation == ">>") && (right < 0 || right > 63)) {
    throw Error("a shift must be by 0 to 63 bits");
  }
  switch (operation[0]) {
    case '%':
      return left % right;
    case '<':
      return left << right;
    case '>':
      return left >> right;
    case '&':
      return left & right;
    case '|':
      return left | right;
    default:
      return left ^ right;
  }
}

double real_result(std::string_view operation, double left, double right) {
  std::optional<double> result = common(operation, left, right);
  if (operation == "ceil_div") {
    result = std::ceil(left / right);
  }
  if (!result) {
    throw Error(fmt::format("'{}' needs integers", operation));
  }
  if (!std::isfinite(*result) && std::isfinite(left) && std::isfinite(right)) {
    throw Error("the result overflows a double");
  }
  return *result;
}

template <typename Value, typename... Format>
std::optional<Value> parse_whole_text(std::string_view text, Format... format) {
  Value value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, format...);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

std::string without_marks(std::string_view literal, std::string_view suffixes) {
  std::string digits(literal.substr(0, literal.find_last_not_of(suffixes) + 1));
  std::erase(digits, '\'');
  return digits;
}

}  // namespace

double real_of(Number number) {
  return std::visit([](auto value) { return static_cast<double>(value); }, number);
}

std::optional<int64_t> whole_of(Number number) {
  if (const auto* integer = std::get_if<int64_t>(&number)) {
    return *integer;
  }
  const double real = std::get<double>(number);
  const bool whole = real == std::trunc(real) && real >= -0x1p63 && real < 0x1p63;
  return whole ? std::optional(static_cast<int64_t>(real)) : std::nullopt;
}

std::string to_string(Number number) {
  return std::visit([](auto value) { return fmt::format("{}", value); }, number);
}

Number apply_unary(char operation, Number operand) {
  switch (operation) {
    case '-':
      return apply_binary("*", int64_t{-1}, operand);
    case '~':
      return apply_binary("^", int64_t{-1}, operand);
    case '!':
      return apply_binary("==", int64_t{0}, operand);
    default:
      return operand;
  }
}

Number apply_binary(std::string_view operation, Number left, Number right) {
  if (std::holds_alternative<int64_t>(left) && std::holds_alternative<int64_t>(right)) {
    const auto truth = compared(operation, get<int64_t>(left), get<int64_t>(right));
    return narrowed(truth ? *truth
                          : integer_result(operation, get<int64_t>(left), get<int64_t>(right)));
  }
  if (const auto truth = compared(operation, real_of(left), real_of(right))) {
    return int64_t{*truth};
  }
  return real_result(operation, real_of(left), real_of(right));
}

std::optional<uint64_t> parse_unsigned(std::string_view literal) {
  const std::string digits = without_marks(literal, "uUlL");
  if (digits.size() < 2 || digits[0] != '0') {
    return parse_whole_text<uint64_t>(digits, 10);
  }
  const int mark = std::tolower(digits[1]);
  if (mark == 'x' || mark == 'b') {
    return parse_whole_text<uint64_t>(digits.substr(2), mark == 'x' ? 16 : 2);
  }
  return parse_whole_text<uint64_t>(digits, 8);
}

Number parse_number(std::string_view literal) {
  if (const auto integer = parse_unsigned(literal)) {
    return narrowed(*integer);
  }
  const auto real = parse_whole_text<double>(without_marks(literal, "fF"));
  if (!real || literal.find_first_of(".eE") == std::string_view::npos) {
    throw Error(fmt::format("'{}' is not a number that fits 64 bits", literal));
  }
  return *real;
}

}  // namespace kernelpad
