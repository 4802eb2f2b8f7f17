#pragma once

#include <string_view>
#include <vector>

namespace kernelpad {

struct Token {
  enum class Kind { name, number, other };

  Kind kind = Kind::other;
  std::string_view text;  // a part of the text that was split
};

// Splits a C++ expression or function body, dropping blanks and comments. It never fails.
std::vector<Token> split_tokens(std::string_view text);

}  // namespace kernelpad
