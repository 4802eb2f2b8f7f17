#include "model/text/includes.h"

namespace kernelpad::gui::editing {

std::optional<Range> included_name(const Content& content, int line) {
  const std::vector<Token> tokens = content.tokens(line);
  if (tokens.size() < 2 || tokens[1].kind != TokenKind::string) {
    return std::nullopt;
  }
  const size_t start = content.line_range(line).begin;
  const std::string_view directive =
      content.bytes({start + tokens[0].begin, start + tokens[0].end});
  const Range name{start + tokens[1].begin + 1, start + tokens[1].end - 1};
  const bool is_include = directive.starts_with('#') && directive.ends_with("include");
  return is_include && name.begin < name.end ? std::optional(name) : std::nullopt;
}

}  // namespace kernelpad::gui::editing
