#pragma once

#include <string_view>
#include <vector>

// C++ text as the preprocessor first sees it: no macro is expanded, and no #if is decided.
namespace kernelpad::compile {

// A word, a number, a literal or one character of punctuation. It is a view into the text.
struct Token {
  std::string_view text;
  int line = 0;
};

struct Directive {
  std::string_view text;  // from the # to the end of the last token
  std::string_view name;  // "include"
  std::vector<Token> arguments;
  int line = 0;
  bool before_code = false;  // only comments and directives precede it

  std::string_view first_argument() const { return arguments.empty() ? "" : arguments[0].text; }
};

struct Tokens {
  std::vector<Directive> directives;
  std::vector<Token> code;  // all that is outside directives
};

// Takes any bytes. A literal that is not closed ends with its line.
Tokens tokenize(std::string_view text);

// The text from the start of `first` to the end of `last`, which are views into one text.
inline std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

}  // namespace kernelpad::compile
