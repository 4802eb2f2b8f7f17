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

// What a line leaves open for the next one.
enum class Unclosed : char { nothing, comment, raw_string, basic_string, literal_string };

Language language_of(std::string_view path);

// The parts of a text that are shown in a colour of their own, in order.
std::vector<Token> find_tokens(std::string_view text, Language language);

// Adds the tokens of one line, with offsets that count from its start.
Unclosed scan_line(std::string_view line, Language language, Unclosed before,
                   std::vector<Token>& tokens);

}  // namespace kernelpad::gui
