#include "compile/source/tokens.h"

#include <algorithm>
#include <string>

#include "support/text.h"

namespace kernelpad::compile {
namespace {

// Each of these gives the length of something at the start of `text`, which is not empty.

size_t splice_length(std::string_view text) {
  if (text.starts_with("\\\n")) {
    return 2;
  }
  return text.starts_with("\\\r\n") ? 3 : 0;
}

size_t length_through(std::string_view text, std::string_view end, size_t from) {
  const size_t at = text.find(end, from);
  return at == text.npos ? text.size() : at + end.size();
}

// White space or a comment that does not end the logical line; 0 if there is none.
size_t blank_length(std::string_view text) {
  if (text.starts_with("/*")) {
    return length_through(text, "*/", 2);
  }
  if (text.starts_with("//")) {
    size_t at = 2;
    while (at < text.size() && text[at] != '\n') {
      at += std::max<size_t>(splice_length(text.substr(at)), 1);
    }
    return at;
  }
  return std::string_view(" \t\r\f\v").find(text[0]) != text.npos ? 1 : splice_length(text);
}

size_t quoted_length(std::string_view text) {
  size_t at = 1;
  while (at < text.size() && text[at] != text[0] && text[at] != '\n') {
    at += text[at] == '\\' ? std::max<size_t>(splice_length(text.substr(at)), 2) : 1;
  }
  return at < text.size() && text[at] == text[0] ? at + 1 : std::min(at, text.size());
}

// A name or a number, or the raw string literal that the name begins.
size_t word_length(std::string_view text) {
  const bool number = text[0] >= '0' && text[0] <= '9';
  size_t at = 0;
  while (at < text.size() && (is_identifier_character(text[at]) || (number && text[at] == '\''))) {
    ++at;
  }
  const std::string_view word = text.substr(0, at);
  const bool raw = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
  const size_t open = raw ? text.find('(', at) : text.npos;
  if (open == text.npos || text[at] != '"') {
    return at;
  }
  const std::string delimiter(text.substr(at + 1, open - at - 1));
  return length_through(text, ")" + delimiter + "\"", open);
}

size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') {
    return quoted_length(text);
  }
  return is_identifier_character(text[0]) ? word_length(text) : 1;
}

void add_line(Tokens& tokens, const std::vector<Token>& line) {
  if (line.empty() || line[0].text != "#") {
    tokens.code.insert(tokens.code.end(), line.begin(), line.end());
  } else if (line.size() > 1) {
    tokens.directives.push_back({.text = spanning(line.front().text, line.back().text),
                                 .name = line[1].text,
                                 .arguments = {line.begin() + 2, line.end()},
                                 .line = line[0].line,
                                 .before_code = tokens.code.empty()});
  }
}

}  // namespace

Tokens tokenize(std::string_view text) {
  Tokens tokens;
  std::vector<Token> logical_line;
  int line = 1;
  while (!text.empty()) {
    size_t length = blank_length(text);
    if (text[0] == '\n') {
      length = 1;
      add_line(tokens, logical_line);
      logical_line.clear();
    } else if (length == 0) {
      length = token_length(text);
      logical_line.push_back({text.substr(0, length), line});
    }
    line += std::ranges::count(text.substr(0, length), '\n');
    text.remove_prefix(length);
  }
  add_line(tokens, logical_line);
  return tokens;
}

}  // namespace kernelpad::compile
