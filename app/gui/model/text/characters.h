#pragma once

#include <string>
#include <string_view>

// One line's bytes as UTF-8 characters, on a grid of equal cells. Any bytes are welcome.
namespace kernelpad::gui::editing {

constexpr int tab_width = 4;

// A byte that is not part of well-formed UTF-8 is a character of its own, with its value as `code`.
struct Character {
  char32_t code = 0;
  int size = 1;
  bool valid = true;
};

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

constexpr bool is_blank(char byte) {
  return byte == ' ' || byte == '\t';
}

// Everything beyond ASCII counts as a letter.
constexpr bool is_word_byte(char byte) {
  const char lower = static_cast<char>(byte | ' ');
  return (lower >= 'a' && lower <= 'z') || is_digit(byte) || byte == '_' || (byte & 0x80) != 0;
}

// Printable ASCII: one byte, and one cell.
constexpr bool is_plain(char byte) {
  return byte >= ' ' && byte <= '~';
}

Character character_at(std::string_view line, size_t offset);
// Of the character that holds this byte.
size_t character_start(std::string_view line, size_t offset);

// One step of the cursor, which keeps accents with their letters.
size_t step_right(std::string_view line, size_t offset);
size_t step_left(std::string_view line, size_t offset);

// Its code in hexadecimal, if it is invalid or could not be seen; otherwise nothing.
std::string stand_in(Character character);
int cells_of(Character character, int column);

struct Place {
  size_t offset = 0;
  int column = 0;  // in cells, from 0
};

int column_of(std::string_view line, size_t offset);
// The start of the character that covers a cell, or the end of the line.
Place place_at(std::string_view line, int column);

}  // namespace kernelpad::gui::editing
