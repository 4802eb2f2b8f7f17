#include "ptx/constants.h"

#include <bit>
#include <cctype>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad::ptx {
namespace {

using Kind = Operand::Kind;

constexpr int deepest_expression = 64;

Operand constant(Kind kind, uint64_t bits) {
  return {.kind = kind, .value = static_cast<int64_t>(bits)};
}

template <typename Number, typename... Base>
Number number_in(const Lexer& lexer, std::string_view digits, Base... base) {
  Number number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, number, base...);
  if (error != std::errc() || stop != end) {
    lexer.fail_expecting("a number");
  }
  return number;
}

Operand literal_ahead(const Lexer& lexer) {
  std::string_view text = lexer.peek().text;
  if (text == "WARP_SZ") {
    return constant(Kind::integer, 32);
  }
  if (!lexer.at(TokenKind::number)) {
    lexer.fail_expecting("a number");
  }
  const int prefix = text.size() > 1 && text[0] == '0' ? std::tolower(text[1]) : 0;
  if (prefix == 'f' && text.size() == 10) {
    return constant(Kind::float32, number_in<uint64_t>(lexer, text.substr(2), 16));
  }
  if (prefix == 'd' && text.size() == 18) {
    return constant(Kind::float64, number_in<uint64_t>(lexer, text.substr(2), 16));
  }
  if (prefix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
    return constant(Kind::float64, std::bit_cast<uint64_t>(number_in<double>(lexer, text)));
  }
  if (text.ends_with('U')) {
    text.remove_suffix(1);
  }
  if (prefix == 'x' || prefix == 'b') {
    return constant(Kind::integer,
                    number_in<uint64_t>(lexer, text.substr(2), prefix == 'x' ? 16 : 2));
  }
  return constant(Kind::integer, number_in<uint64_t>(lexer, text, prefix != 0 ? 8 : 10));
}

uint64_t integer_in(const Lexer& lexer, const Operand& operand) {
  if (operand.kind != Kind::integer) {
    lexer.fail("the PTX needs a whole number here");
  }
  return operand.value;
}

Operand negative(const Operand& operand) {
  const uint64_t bits = operand.value;
  if (operand.kind == Kind::integer) {
    return constant(Kind::integer, -bits);
  }
  return constant(operand.kind, bits ^ (uint64_t{1} << (operand.kind == Kind::float32 ? 31 : 63)));
}

// 0 if no binary operator is ahead.
int precedence_ahead(const Lexer& lexer) {
  constexpr std::pair<std::string_view, int> operators[] = {
      {"|", 1}, {"^", 2}, {"&", 3}, {"<<", 4}, {">>", 4}, {"+", 5}, {"-", 5}, {"*", 6}, {"/", 6}};
  for (const auto& [spelling, precedence] : operators) {
    if (lexer.at(spelling)) {
      return precedence;
    }
  }
  return 0;
}

uint64_t apply(const Lexer& lexer, char operation, uint64_t left, uint64_t right) {
  switch (operation) {
    case '|':
      return left | right;
    case '^':
      return left ^ right;
    case '&':
      return left & right;
    case '<':
      return left << (right % 64);
    case '>':
      return static_cast<int64_t>(left) >> (right % 64);
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    default:
      if (right == 0) {
        lexer.fail("this constant divides by zero");
      }
      return right == UINT64_MAX ? -left : static_cast<int64_t>(left) / static_cast<int64_t>(right);
  }
}

Operand parse_binary(Lexer& lexer, int above, int depth);

Operand parse_unary(Lexer& lexer, int depth) {
  if (depth > deepest_expression) {
    lexer.fail("this constant is nested too deeply");
  }
  if (lexer.accept("-")) {
    return negative(parse_unary(lexer, depth + 1));
  }
  if (lexer.accept("+")) {
    return parse_unary(lexer, depth + 1);
  }
  if (lexer.accept("~")) {
    return constant(Kind::integer, ~integer_in(lexer, parse_unary(lexer, depth + 1)));
  }
  if (lexer.accept("(")) {
    Operand inner = parse_binary(lexer, 0, depth + 1);
    lexer.expect(")");
    return inner;
  }
  Operand literal = literal_ahead(lexer);
  lexer.next();
  return literal;
}

Operand parse_binary(Lexer& lexer, int above, int depth) {
  Operand left = parse_unary(lexer, depth);
  for (int level = precedence_ahead(lexer); level > above; level = precedence_ahead(lexer)) {
    const char operation = lexer.next().text[0];
    const uint64_t right = integer_in(lexer, parse_binary(lexer, level, depth + 1));
    left = constant(Kind::integer, apply(lexer, operation, integer_in(lexer, left), right));
  }
  return left;
}

}  // namespace

bool at_constant(const Lexer& lexer) {
  return lexer.at(TokenKind::number) || lexer.at("-") || lexer.at("+") || lexer.at("~") ||
         lexer.at("(") || lexer.peek().text == "WARP_SZ";
}

Operand parse_constant(Lexer& lexer) {
  return parse_binary(lexer, 0, 0);
}

int64_t parse_integer(Lexer& lexer) {
  return static_cast<int64_t>(integer_in(lexer, parse_constant(lexer)));
}

uint64_t parse_count(Lexer& lexer, uint64_t most) {
  const uint64_t count = integer_in(lexer, literal_ahead(lexer));
  if (count > most) {
    lexer.fail(fmt::format("{} is too large here; the most is {}", grouped(count), grouped(most)));
  }
  lexer.next();
  return count;
}

int64_t parse_offset(Lexer& lexer) {
  return lexer.at("+") || lexer.at("-") ? parse_integer(lexer) : 0;
}

std::optional<uint64_t> constant_bits(const Operand& constant, Type type) {
  if (constant.kind == Kind::integer) {
    if (type.kind == TypeKind::predicate) {
      return constant.value != 0;
    }
    return type.is_integer() ? std::optional<uint64_t>(constant.value) : std::nullopt;
  }
  const bool single = constant.kind == Kind::float32;
  if (type.packed || (type.kind != TypeKind::floating && type.kind != TypeKind::bits)) {
    return std::nullopt;
  }
  if (type.bytes == (single ? 4 : 8)) {
    return constant.value;
  }
  if (type.bytes == 4) {
    return std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<double>(constant.value)));
  }
  if (type.bytes == 8) {
    return std::bit_cast<uint64_t>(
        double{std::bit_cast<float>(static_cast<uint32_t>(constant.value))});
  }
  return std::nullopt;
}

}  // namespace kernelpad::ptx
