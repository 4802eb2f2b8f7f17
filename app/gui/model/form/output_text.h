#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/form/output_index.h"

// A kernel may print any bytes. Here they become valid UTF-8 with no control characters.
namespace kernelpad::gui {

struct Piece {
  enum class Kind {
    plain,
    escape,    // "\x1B", for a control character or a byte that is not UTF-8
    omission,  // in place of a part of a long line
  };

  std::string text;
  Kind kind = Kind::plain;
  bool matches = false;  // the filter

  bool operator==(const Piece&) const = default;
};

// A row as the console draws it, with tabs as spaces. Of a long line, that is the part from its
// start or, with a filter, around its first match.
std::vector<Piece> row_pieces(const OutputIndex& index, int64_t row);

// Rows `first` up to `end` for the clipboard: whole, with their tabs, and with the same escapes.
// Throws Error if they are more than a clipboard takes.
std::string copied_rows(const OutputIndex& index, int64_t first, int64_t end);

}  // namespace kernelpad::gui
