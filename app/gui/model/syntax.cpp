#include "model/syntax.h"

#include <algorithm>
#include <optional>
#include <set>

#include "support/text.h"

namespace kernelpad::gui {
namespace {

std::optional<TokenKind> cuda_word(std::string_view word) {
  static const std::set<std::string_view> keywords = {
      "asm",         "auto",     "bool",    "break",    "case",   "char",    "class",    "const",
      "constexpr",   "continue", "default", "do",       "double", "else",    "enum",     "extern",
      "false",       "float",    "for",     "half",     "if",     "inline",  "int",      "long",
      "namespace",   "nullptr",  "return",  "short",    "signed", "size_t",  "sizeof",   "static",
      "static_cast", "struct",   "switch",  "template", "true",   "typedef", "typename", "union",
      "unsigned",    "using",    "void",    "volatile", "while"};
  static const std::set<std::string_view> builtins = {"threadIdx", "blockIdx", "blockDim",
                                                      "gridDim", "warpSize"};
  if (word.starts_with('#') || keywords.contains(word)) {
    return TokenKind::keyword;
  }
  if (word.starts_with("__") || builtins.contains(word)) {
    return TokenKind::builtin;
  }
  return std::nullopt;
}

std::optional<TokenKind> word_kind(std::string_view word, Language language) {
  if (word.front() >= '0' && word.front() <= '9') {
    return TokenKind::number;
  }
  if (language == Language::cuda) {
    return cuda_word(word);
  }
  if (language == Language::ptx && (word.front() == '.' || word.front() == '%')) {
    return word.front() == '.' ? TokenKind::keyword : TokenKind::builtin;
  }
  return std::nullopt;
}

// Just past `ending`, or the end of the text.
size_t past(std::string_view text, std::string_view ending, size_t from) {
  const size_t found = text.find(ending, from);
  return found == std::string_view::npos ? text.size() : found + ending.size();
}

size_t string_end(std::string_view text, size_t begin) {
  size_t at = begin + 1;
  while (at < text.size() && text[at] != text[begin] && text[at] != '\n') {
    at += text[at] == '\\' ? 2 : 1;
  }
  return std::min(at + 1, text.size());
}

// A comment, a string or a table's header that begins at `at`.
std::optional<Token> enclosed_token(std::string_view text, size_t at, Language language) {
  const std::string_view rest = text.substr(at);
  const bool toml = language == Language::toml;
  if (rest.starts_with(toml ? "#" : "//")) {
    return Token{at, past(text, "\n", at), TokenKind::comment};
  }
  if (!toml && rest.starts_with("/*")) {
    return Token{at, past(text, "*/", at + 2), TokenKind::comment};
  }
  if (toml && (rest.starts_with(R"(""")") || rest.starts_with("'''"))) {
    return Token{at, past(text, rest.substr(0, 3), at + 3), TokenKind::string};
  }
  if (rest.front() == '"' || rest.front() == '\'') {
    return Token{at, string_end(text, at), TokenKind::string};
  }
  if (toml && rest.front() == '[' && (at == 0 || text[at - 1] == '\n')) {
    return Token{at, std::min(text.find_first_of("#\n", at), text.size()), TokenKind::keyword};
  }
  return std::nullopt;
}

size_t word_end(std::string_view text, size_t begin, Language language) {
  const char first = text[begin];
  const bool sigil = language == Language::ptx ? first == '.' || first == '%' : first == '#';
  const bool dots = language == Language::ptx || (first >= '0' && first <= '9');
  size_t at = begin + 1;
  if (sigil || is_identifier_character(first)) {
    while (at < text.size() && (is_identifier_character(text[at]) || (dots && text[at] == '.'))) {
      ++at;
    }
  }
  return at;
}

}  // namespace

Language language_of(std::string_view path) {
  if (path.ends_with(".toml")) {
    return Language::toml;
  }
  return path.ends_with(".ptx") ? Language::ptx : Language::cuda;
}

std::vector<Token> find_tokens(std::string_view text, Language language) {
  std::vector<Token> tokens;
  for (size_t at = 0; language != Language::plain && at < text.size();) {
    if (const std::optional<Token> token = enclosed_token(text, at, language)) {
      tokens.push_back(*token);
      at = token->end;
      continue;
    }
    const size_t end = word_end(text, at, language);
    if (const std::optional<TokenKind> kind = word_kind(text.substr(at, end - at), language)) {
      tokens.push_back({at, end, *kind});
    }
    at = end;
  }
  return tokens;
}

}  // namespace kernelpad::gui
