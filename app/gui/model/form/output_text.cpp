#include "model/form/output_text.h"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/format.h>

#include "support/error.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

constexpr size_t longest_row = 1000;  // bytes
constexpr size_t bytes_before_match = 40;
constexpr size_t tab_width = 8;
// An X server ends a client that hands it 16 MiB at once.
constexpr size_t largest_copy = 16'000'000;

bool continues_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

// The bytes of the character that starts the text, or 0 if it is a control or is not UTF-8.
size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    return (lead >= ' ' && lead != 0x7F) || lead == '\t' ? 1 : 0;
  }
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size() ||
      !std::ranges::all_of(text.substr(1, length - 1), continues_character)) {
    return 0;
  }
  char32_t code = lead & (0x7F >> length);
  for (const char byte : text.substr(1, length - 1)) {
    code = code << 6 | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 3> least = {0xA0, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= least[length - 2] && code <= 0x10FFFF && !surrogate ? length : 0;
}

std::string escaped(char byte) {
  return fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
}

// Moves back to the start of the character that `at` is in.
size_t character_start(std::string_view text, size_t at) {
  const size_t least = at - std::min<size_t>(at, 3);
  while (at > least && at < text.size() && continues_character(text[at])) {
    --at;
  }
  return std::min(at, text.size());
}

void add_pieces(std::string_view text, const std::string& filter, std::vector<Piece>& pieces) {
  const std::string lower = lowered(filter.empty() ? "" : text);
  size_t match_end = 0;
  size_t column = 0;
  for (size_t at = 0; at < text.size();) {
    if (!filter.empty() && lower.compare(at, filter.size(), filter) == 0) {
      match_end = at + filter.size();
    }
    const size_t length = printable_length(text.substr(at));
    const Piece::Kind kind = length > 0 ? Piece::Kind::plain : Piece::Kind::escape;
    if (pieces.empty() || pieces.back().kind != kind || pieces.back().matches != (at < match_end)) {
      pieces.push_back({"", kind, at < match_end});
    }
    std::string shown = length > 0 ? std::string(text.substr(at, length)) : escaped(text[at]);
    if (text[at] == '\t') {
      shown.assign(tab_width - column % tab_width, ' ');
    }
    column += length > 1 ? 1 : shown.size();
    pieces.back().text += shown;
    at += std::max<size_t>(length, 1);
  }
}

}  // namespace

std::vector<Piece> row_pieces(const OutputIndex& index, int64_t row) {
  const std::string_view line = index.row_text(row);
  const size_t match = line.size() > longest_row ? index.first_match(row) : 0;
  const size_t begin = character_start(line, match - std::min(match, bytes_before_match));
  const size_t end = character_start(line, begin + longest_row);
  std::vector<Piece> pieces;
  if (begin > 0) {
    pieces.push_back({counted(begin, "byte") + " … ", Piece::Kind::omission});
  }
  add_pieces(line.substr(begin, end - begin), index.filter(), pieces);
  if (end < line.size()) {
    pieces.push_back({" … " + counted(line.size() - end, "more byte"), Piece::Kind::omission});
  }
  return pieces;
}

std::string copied_rows(const OutputIndex& index, int64_t first, int64_t end) {
  std::string copy;
  for (int64_t row = first; row < end; ++row) {
    std::string_view line = index.row_text(row).substr(0, largest_copy);
    while (!line.empty()) {
      const size_t length = printable_length(line);
      if (length == 1) {
        copy += line[0];
      } else {
        copy += length > 0 ? std::string(line.substr(0, length)) : escaped(line[0]);
      }
      line.remove_prefix(std::max<size_t>(length, 1));
    }
    copy += '\n';
    if (copy.size() > largest_copy) {
      throw Error(fmt::format(
          "the clipboard takes {}, which is the first {} of these; filter or select fewer, or "
          "send the output of `kernelpad run` to a file",
          byte_size(largest_copy), counted(row - first, "line")));
    }
  }
  return copy;
}

}  // namespace kernelpad::gui
