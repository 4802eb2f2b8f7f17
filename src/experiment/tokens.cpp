#include "experiment/tokens.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "support/text.h"

namespace kernelpad {
namespace {

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

size_t number_length(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  size_t length = 1;
  for (; length < text.size(); ++length) {
    const char character = text[length];
    const bool exponent_sign = (character == '+' || character == '-') && !hexadecimal &&
                               std::tolower(text[length - 1]) == 'e';
    if (!is_identifier_character(character) && character != '.' && character != '\'' &&
        !exponent_sign) {
      break;
    }
  }
  return length;
}

size_t quoted_length(std::string_view text) {
  size_t length = 1;
  while (length < text.size() && text[length] != text[0]) {
    length += text[length] == '\\' ? 2 : 1;
  }
  return length + 1;
}

Token first_token(std::string_view text) {
  constexpr std::array pairs = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "->", "::"};
  if (is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]))) {
    return {Token::Kind::number, text.substr(0, number_length(text))};
  }
  if (is_identifier_character(text[0])) {
    return {Token::Kind::name,
            {text.begin(), std::ranges::find_if_not(text, is_identifier_character)}};
  }
  if (text[0] == '"' || text[0] == '\'') {
    return {Token::Kind::other, text.substr(0, quoted_length(text))};
  }
  if (std::ranges::find(pairs, text.substr(0, 2)) != pairs.end()) {
    return {Token::Kind::other, text.substr(0, 2)};
  }
  size_t length = 1;
  while (length < text.size() && (text[length] & 0xC0) == 0x80) {
    ++length;  // the rest of a UTF-8 sequence
  }
  return {Token::Kind::other, text.substr(0, length)};
}

std::string_view after(std::string_view text, std::string_view mark) {
  const size_t at = text.find(mark, 2);
  return at == std::string_view::npos ? "" : text.substr(at + mark.size());
}

}  // namespace

std::vector<Token> split_tokens(std::string_view text) {
  std::vector<Token> tokens;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    if (text.starts_with("//") || text.starts_with("/*")) {
      text = after(text, text[1] == '/' ? "\n" : "*/");
    } else {
      tokens.push_back(first_token(text));
      text.remove_prefix(tokens.back().text.size());
    }
  }
  return tokens;
}

}  // namespace kernelpad
