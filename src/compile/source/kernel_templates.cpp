#include "compile/source/kernel_templates.h"

#include <algorithm>
#include <span>

#include "support/text.h"

namespace kernelpad::compile {
namespace {

using Head = std::span<const Token>;  // a declaration, up to its brace or semicolon

int nesting(const Token& token) {
  return static_cast<int>(token.text == "(") - static_cast<int>(token.text == ")");
}

// What a brace after `head` adds to the names inside it: "a::b::" for `namespace a::b`.
std::string scope_prefix(Head head) {
  const auto keyword = std::ranges::find(head, "namespace", &Token::text);
  std::string prefix;
  for (const Token& token : Head(keyword, head.end())) {
    if (is_identifier(token.text) && token.text != "namespace" && token.text != "inline") {
      prefix += std::string(token.text) + "::";
    }
  }
  return prefix;
}

// Empty unless `head` declares a kernel template. Attributes and macros have parentheses too, but
// the parameters are the last pair before any `requires` clause.
std::string_view template_name(Head head) {
  const auto keyword = std::ranges::find(head, "template", &Token::text);
  const auto global = std::ranges::find(keyword, head.end(), "__global__", &Token::text);
  if (head.end() - global < 3 || keyword[1].text != "<" || keyword[2].text == ">") {
    return {};
  }
  std::string_view name;
  int depth = 0;
  for (auto token = global + 1; token != head.end() && token->text != "requires"; ++token) {
    const std::string_view before = token[-1].text;
    if (token->text == "(" && depth == 0 && is_identifier(before) && before != "__attribute__") {
      name = before;
    }
    depth += nesting(*token);
  }
  return name;
}

void collect(Head code, std::vector<std::string>& names) {
  std::vector<std::string> prefixes = {""};  // one for each open brace
  auto start = code.begin();
  int parentheses = 0;
  for (auto token = code.begin(); token != code.end(); ++token) {
    parentheses = std::max(parentheses + nesting(*token), 0);
    if (parentheses > 0 || (token->text != "{" && token->text != "}" && token->text != ";")) {
      continue;
    }
    const Head head(start, token);
    start = token + 1;
    if (const std::string_view name = template_name(head); !name.empty()) {
      const std::string qualified = prefixes.back() + std::string(name);
      if (std::ranges::count(names, qualified) == 0) {
        names.push_back(qualified);
      }
    }
    if (token->text == "{") {
      prefixes.push_back(prefixes.back() + scope_prefix(head));
    } else if (token->text == "}" && prefixes.size() > 1) {
      prefixes.pop_back();
    }
  }
}

}  // namespace

std::vector<std::string> kernel_templates(const Sources& sources) {
  std::vector<std::string> names;
  for (const SourceFile& file : sources.files()) {
    collect(file.tokens.code, names);
  }
  return names;
}

}  // namespace kernelpad::compile
