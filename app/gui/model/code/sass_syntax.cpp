#include "model/code/sass_syntax.h"

#include <algorithm>
#include <optional>

namespace kernelpad::gui {
namespace {

constexpr std::string_view separators = " ,;[]()|-+~!@`";

// R12, UR4, P0, B1, RZ, PT and SR_TID.X.
bool is_register(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('.'));
  const size_t number = name.find_first_not_of("URPB");
  return name.starts_with("SR") || (number > 0 && number != name.npos &&
                                    name.find_first_not_of("0123456789ZT", number) == name.npos);
}

std::optional<TokenKind> kind_of(std::string_view word, bool before_opcode) {
  if (word.starts_with("/*")) {
    return TokenKind::comment;
  }
  if (is_register(word)) {
    return TokenKind::builtin;
  }
  if (before_opcode) {
    return TokenKind::keyword;
  }
  const bool is_number = word.front() >= '0' && word.front() <= '9';
  return is_number ? std::optional(TokenKind::number) : std::nullopt;
}

}  // namespace

std::vector<Token> find_sass_tokens(const Lines& lines) {
  std::vector<Token> tokens;
  for (int number = 0; number < lines.count(); ++number) {
    const std::string_view line = lines[number];
    bool before_opcode = true;
    size_t start = line.starts_with(' ') ? line.find_first_not_of(separators) : line.npos;
    while (start != line.npos) {
      const size_t end = std::min(line.find_first_of(separators, start), line.size());
      if (const auto kind = kind_of(line.substr(start, end - start), before_opcode)) {
        tokens.push_back({lines.start(number) + start, lines.start(number) + end, *kind});
        before_opcode = before_opcode && kind != TokenKind::keyword;
      }
      start = line.find_first_not_of(separators, end);
    }
  }
  return tokens;
}

}  // namespace kernelpad::gui
