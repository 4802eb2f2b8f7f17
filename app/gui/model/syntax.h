#pragma once

#include <string_view>
#include <vector>

namespace kernelpad::gui {

enum class Language { plain, cuda, ptx, toml };

enum class TokenKind { comment, string, number, keyword, builtin };

struct Token {
  size_t begin = 0;
  size_t end = 0;
  TokenKind kind = TokenKind::comment;
};

Language language_of(std::string_view path);

// The parts of a text that are shown in a colour of their own, in order.
std::vector<Token> find_tokens(std::string_view text, Language language);

}  // namespace kernelpad::gui
