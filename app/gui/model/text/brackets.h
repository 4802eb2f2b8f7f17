#pragma once

#include <optional>

#include "model/text/content.h"

// Brackets in comments and strings do not count.
namespace kernelpad::gui::editing {

// The bracket that pairs with the one at `offset`, if it is within `reach` bytes.
std::optional<size_t> partner_of(const Content& content, size_t offset,
                                 size_t reach = std::string::npos);

// The opening bracket that `closing` would pair with, if it were typed at `offset`.
std::optional<size_t> opening_for(const Content& content, size_t offset, char closing);

// The bracket just after the cursor, or else the one just before it.
std::optional<size_t> bracket_beside(const Content& content, size_t cursor);

// The closing bracket for an opening one and the reverse, or 0 for any other byte.
char opposite_of(char bracket);
bool is_opening(char bracket);

}  // namespace kernelpad::gui::editing
