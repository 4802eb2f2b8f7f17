#pragma once

#include <string>
#include <string_view>

namespace kernelpad::ptx {

enum class TokenKind {
  name,       // ld, %r1, $L__BB0_2
  directive,  // .global, whose text leaves out the dot
  number,
  string,  // whose text leaves out the quotes
  punctuation,
  end,
};

struct Token {
  TokenKind kind = TokenKind::end;
  std::string_view text;
  int line = 1;
};

// Tokens, with one of look-ahead. Everything that fails throws Error with the file and line.
class Lexer {
 public:
  Lexer(std::string_view text, std::string file);

  const Token& peek() const { return token_; }
  Token next();

  bool at(TokenKind kind) const { return token_.kind == kind; }
  bool at(std::string_view punctuation) const;
  bool accept(std::string_view punctuation);
  bool accept_directive(std::string_view word);
  void expect(std::string_view punctuation);
  std::string_view expect(TokenKind kind, std::string_view description);

  // Passes over { ... }, which must not nest, without making tokens of it.
  void skip_braces();

  [[noreturn]] void fail(const std::string& message, int line = 0) const;
  [[noreturn]] void fail_expecting(std::string_view description) const;

 private:
  char character(size_t ahead = 0) const;
  void pass_over(size_t end);
  void skip_space();
  void scan_word();
  void scan_number();
  void scan_string();
  Token scan();

  std::string_view text_;
  std::string file_;
  size_t offset_ = 0;
  int line_ = 1;
  Token token_;
};

}  // namespace kernelpad::ptx
