#include "experiment/size_expression.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "experiment/tokens.h"
#include "support/error.h"

namespace kernelpad {
namespace {

constexpr int deepest_nesting = 200;

// Higher binds tighter; 0 is no binary operator.
int precedence(std::string_view text) {
  constexpr std::array<std::array<std::string_view, 4>, 10> levels = {{
      {"||"},
      {"&&"},
      {"|"},
      {"^"},
      {"&"},
      {"==", "!="},
      {"<", "<=", ">", ">="},
      {"<<", ">>"},
      {"+", "-"},
      {"*", "/", "%"},
  }};
  for (size_t level = 0; level < levels.size() && !text.empty(); ++level) {
    if (std::ranges::find(levels[level], text) != levels[level].end()) {
      return static_cast<int>(level) + 1;
    }
  }
  return 0;
}

// Evaluates while it parses. As in C, a branch that is not taken (`live` is false) cannot fail.
class Evaluator {
 public:
  Evaluator(std::string_view text, const NameLookup& lookup)
      : tokens_(split_tokens(text)), lookup_(lookup) {
    tokens_.emplace_back();
  }

  Number whole() {
    const Number value = conditional(true);
    if (!peek().empty()) {
      throw Error(fmt::format("'{}' is out of place", peek()));
    }
    return value;
  }

 private:
  Number conditional(bool live) {
    const Number condition = binary(1, live);
    if (!accept("?")) {
      return condition;
    }
    const bool taken = real_of(condition) != 0;
    descend();
    const Number yes = conditional(live && taken);
    expect(":");
    const Number no = conditional(live && !taken);
    --depth_;
    return taken ? yes : no;
  }

  Number binary(int lowest, bool live) {
    Number left = unary(live);
    while (precedence(peek()) >= lowest) {
      const std::string_view operation = tokens_[next_++].text;
      const int tighter = precedence(operation) + 1;
      if (operation == "&&" || operation == "||") {
        const bool decided = (real_of(left) != 0) == (operation == "||");
        const Number right = binary(tighter, live && !decided);
        left = int64_t{real_of(decided ? left : right) != 0};
      } else {
        const Number right = binary(tighter, live);
        left = live ? apply_binary(operation, left, right) : left;
      }
    }
    return left;
  }

  Number unary(bool live) {
    descend();
    Number value;
    if (const std::string_view sign = peek();
        accept("-") || accept("+") || accept("!") || accept("~")) {
      value = unary(live);
      value = live ? apply_unary(sign[0], value) : value;
    } else {
      value = primary(live);
    }
    --depth_;
    return value;
  }

  Number primary(bool live) {
    if (accept("(")) {
      const Number value = conditional(live);
      expect(")");
      return value;
    }
    const Token token = tokens_[next_];
    if (token.kind == Token::Kind::other) {
      throw missing("a value");
    }
    ++next_;
    if (token.kind == Token::Kind::number) {
      return parse_number(token.text);
    }
    if (token.text == "true" || token.text == "false") {
      return int64_t{token.text == "true"};
    }
    return accept("(") ? call(token.text, live) : lookup_(std::string(token.text));
  }

  Number call(std::string_view function, bool live) {
    if (function != "ceil_div" && function != "min" && function != "max") {
      throw Error(fmt::format("there is no function '{}', only ceil_div, min and max", function));
    }
    const Number left = conditional(live);
    expect(",");
    const Number right = conditional(live);
    expect(")");
    return live ? apply_binary(function, left, right) : left;
  }

  void descend() {
    if (++depth_ > deepest_nesting) {
      throw Error(fmt::format("it is nested more than {} deep", deepest_nesting));
    }
  }

  std::string_view peek() const { return tokens_[next_].text; }

  bool accept(std::string_view text) {
    const bool found = peek() == text;
    next_ += found ? 1 : 0;
    return found;
  }

  void expect(std::string_view text) {
    if (!accept(text)) {
      throw missing(fmt::format("'{}'", text));
    }
  }

  Error missing(std::string_view what) const {
    return Error(peek().empty() ? fmt::format("{} is missing at the end", what)
                                : fmt::format("{} is missing before '{}'", what, peek()));
  }

  std::vector<Token> tokens_;  // with an empty one at the end
  const NameLookup& lookup_;
  size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace

Number evaluate_size_expression(std::string_view text, const NameLookup& lookup) {
  return Evaluator(text, lookup).whole();
}

}  // namespace kernelpad
