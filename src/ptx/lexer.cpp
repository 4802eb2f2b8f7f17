#include "ptx/lexer.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>

#include "support/error.h"
#include "support/text.h"

namespace kernelpad::ptx {
namespace {

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

bool is_word_character(char character) {
  return is_identifier_character(character) || character == '$';
}

}  // namespace

Lexer::Lexer(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text_.starts_with(byte_order_mark)) {
    text_.remove_prefix(byte_order_mark.size());
  }
  while (text_.ends_with('\0')) {  // as NVRTC and fatbins end it
    text_.remove_suffix(1);
  }
  token_ = scan();
}

Token Lexer::next() {
  return std::exchange(token_, scan());
}

bool Lexer::at(std::string_view punctuation) const {
  return at(TokenKind::punctuation) && token_.text == punctuation;
}

bool Lexer::accept(std::string_view punctuation) {
  const bool found = at(punctuation);
  if (found) {
    next();
  }
  return found;
}

bool Lexer::accept_directive(std::string_view word) {
  const bool found = at(TokenKind::directive) && token_.text == word;
  if (found) {
    next();
  }
  return found;
}

void Lexer::expect(std::string_view punctuation) {
  if (!accept(punctuation)) {
    fail_expecting(fmt::format("'{}'", punctuation));
  }
}

std::string_view Lexer::expect(TokenKind kind, std::string_view description) {
  if (!at(kind)) {
    fail_expecting(description);
  }
  return next().text;
}

void Lexer::skip_braces() {
  if (!at("{")) {
    fail_expecting("'{'");
  }
  pass_over(std::min(text_.find('}', offset_), text_.size()));
  next();
  expect("}");
}

void Lexer::fail(const std::string& message, int line) const {
  throw Error(message, {file_, line > 0 ? line : token_.line});
}

void Lexer::fail_expecting(std::string_view description) const {
  if (at(TokenKind::end)) {
    fail(fmt::format("the PTX ends where {} should be; is the file cut short?", description));
  }
  fail(fmt::format("expected {} in the PTX, but found '{}{}'", description,
                   at(TokenKind::directive) ? "." : "", token_.text.substr(0, 60)));
}

char Lexer::character(size_t ahead) const {
  return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
}

void Lexer::pass_over(size_t end) {
  line_ += std::count(text_.begin() + offset_, text_.begin() + end, '\n');
  offset_ = end;
}

void Lexer::skip_space() {
  while (true) {
    const char first = character();
    if (first == ' ' || (first >= '\t' && first <= '\r')) {
      pass_over(offset_ + 1);
    } else if (first == '/' && character(1) == '/') {
      offset_ = std::min(text_.find('\n', offset_), text_.size());
    } else if (first == '/' && character(1) == '*') {
      const size_t end = text_.find("*/", offset_ + 2);
      if (end == std::string_view::npos) {
        fail("this comment has no end", line_);
      }
      pass_over(end + 2);
    } else {
      return;
    }
  }
}

void Lexer::scan_word() {
  do {
    offset_ += character() == ':' ? 2 : 1;
  } while (is_word_character(character()) || (character() == ':' && character(1) == ':'));
}

void Lexer::scan_number() {
  const bool decimal = character() != '0' || !std::isalpha(static_cast<uint8_t>(character(1)));
  while (is_word_character(character()) || character() == '.') {
    const bool exponent = decimal && (character() == 'e' || character() == 'E');
    offset_ += exponent && (character(1) == '+' || character(1) == '-') ? 2 : 1;
  }
}

void Lexer::scan_string() {
  for (++offset_; character() != '"'; offset_ += character() == '\\' ? 2 : 1) {
    if (character() == '\n' || character() == '\0') {
      fail("this string has no end", line_);
    }
  }
  ++offset_;
}

Token Lexer::scan() {
  skip_space();
  const size_t start = offset_;
  const auto token = [&](TokenKind kind, size_t front = 0, size_t back = 0) {
    return Token{kind, text_.substr(start + front, offset_ - start - front - back), line_};
  };
  const char first = character();
  if (start == text_.size()) {
    return {TokenKind::end, {}, token_.line};
  }
  if (is_digit(first)) {
    scan_number();
    return token(TokenKind::number);
  }
  if (is_word_character(first) || (first == '%' && is_word_character(character(1)))) {
    scan_word();
    return token(TokenKind::name);
  }
  if (first == '.' && is_word_character(character(1))) {
    scan_word();
    return token(TokenKind::directive, 1);
  }
  if (first == '"') {
    scan_string();
    return token(TokenKind::string, 1, 1);
  }
  if (first < '!' || first > '~') {
    fail(fmt::format("the byte {:#04x} has no place in PTX", static_cast<uint8_t>(first)), line_);
  }
  offset_ += (first == '<' || first == '>') && character(1) == first ? 2 : 1;
  return token(TokenKind::punctuation);
}

}  // namespace kernelpad::ptx
