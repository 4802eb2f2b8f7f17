#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "model/syntax.h"

// The words that a language brings with it, for colour and for completion.
namespace kernelpad::gui::editing {

struct Word {
  std::string_view name;
  TokenKind kind = TokenKind::keyword;
  std::string_view remark;  // what it is, in a few words
};

// The likelier ones first.
std::span<const Word> vocabulary(Language language);

std::optional<TokenKind> cuda_word_kind(std::string_view name);

}  // namespace kernelpad::gui::editing
