#include "model/text/characters.h"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <span>

#include <fmt/format.h>

namespace kernelpad::gui::editing {
namespace {

struct Block {
  char32_t first;
  char32_t last;
};

constexpr auto accents = std::to_array<Block>({{0x300, 0x36F}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}});

// Controls, and the spaces and marks that a paste from the web brings and a compiler refuses.
constexpr auto invisible = std::to_array<Block>({{0, 8},
                                                 {0xA, 0x1F},
                                                 {0x7F, 0xA0},
                                                 {0xAD, 0xAD},
                                                 {0x2000, 0x200F},
                                                 {0x2028, 0x202F},
                                                 {0x2060, 0x206F},
                                                 {0xFEFF, 0xFEFF}});

constexpr auto wide = std::to_array<Block>({{0x1100, 0x115F},
                                            {0x2E80, 0xA4CF},
                                            {0xAC00, 0xD7A3},
                                            {0xF900, 0xFAFF},
                                            {0xFF00, 0xFF60},
                                            {0x1F300, 0x1FAFF},
                                            {0x20000, 0x3FFFF}});

bool is_among(char32_t code, std::span<const Block> blocks) {
  return std::ranges::any_of(
      blocks, [code](Block block) { return code >= block.first && code <= block.last; });
}

bool is_continuation(char byte) {
  return (byte & 0xC0) == 0x80;
}

bool is_accent(std::string_view line, size_t offset) {
  return offset < line.size() && is_among(character_at(line, offset).code, accents);
}

int stand_in_digits(Character character) {
  if (character.valid && !is_among(character.code, invisible)) {
    return 0;
  }
  return character.code > 0xFF ? 4 : 2;
}

// Has no early exit, so that it is vectorised.
bool is_all_plain(std::string_view bytes) {
  unsigned char others = 0;
  for (const char byte : bytes) {
    others |= static_cast<unsigned char>(!is_plain(byte));
  }
  return others == 0;
}

// Goes as far along the line as both limits allow.
Place walk(std::string_view line, Place limit) {
  constexpr int stride = 64;
  limit.offset = std::min(limit.offset, line.size());
  Place place;
  while (place.offset < limit.offset) {
    const size_t stop = std::min(place.offset + stride, limit.offset);
    if (stop == place.offset + stride && place.column <= limit.column - stride &&
        is_all_plain({line.data() + place.offset, stride})) {
      place = {stop, place.column + stride};
    }
    while (place.offset < stop) {
      const Character character = character_at(line, place.offset);
      const int column = place.column + cells_of(character, place.column);
      if (column > limit.column) {
        return place;
      }
      place = {place.offset + character.size, column};
    }
  }
  return place;
}

}  // namespace

Character character_at(std::string_view line, size_t offset) {
  const auto lead = static_cast<unsigned char>(line[offset]);
  if (lead < 0x80) {
    return {lead};
  }
  const Character stray{lead, 1, false};
  const int size = std::countl_one(lead);
  if (size < 2 || size > 4 || offset + size > line.size()) {
    return stray;
  }
  char32_t code = lead & (0x7F >> size);
  for (const char byte : line.substr(offset + 1, size - 1)) {
    if (!is_continuation(byte)) {
      return stray;
    }
    code = (code << 6) | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < smallest[size] || code > 0x10FFFF || surrogate ? stray : Character{code, size};
}

size_t character_start(std::string_view line, size_t offset) {
  if (offset >= line.size()) {
    return line.size();
  }
  size_t start = offset;
  while (start > 0 && offset - start < 3 && is_continuation(line[start])) {
    --start;
  }
  return start + character_at(line, start).size > offset ? start : offset;
}

size_t step_right(std::string_view line, size_t offset) {
  do {
    offset += character_at(line, offset).size;
  } while (is_accent(line, offset));
  return offset;
}

size_t step_left(std::string_view line, size_t offset) {
  do {
    offset = character_start(line, offset - 1);
  } while (offset > 0 && is_accent(line, offset));
  return offset;
}

std::string stand_in(Character character) {
  const int digits = stand_in_digits(character);
  return digits == 0 ? "" : fmt::format("{:0{}X}", static_cast<unsigned>(character.code), digits);
}

int cells_of(Character character, int column) {
  if (character.code >= ' ' && character.code <= '~') {
    return 1;
  }
  if (character.code == '\t') {
    return tab_width - column % tab_width;
  }
  if (const int digits = stand_in_digits(character); digits > 0) {
    return digits;
  }
  if (is_among(character.code, accents)) {
    return 0;
  }
  return is_among(character.code, wide) ? 2 : 1;
}

int column_of(std::string_view line, size_t offset) {
  return walk(line, {offset, INT_MAX}).column;
}

Place place_at(std::string_view line, int column) {
  return walk(line, {line.size(), column});
}

}  // namespace kernelpad::gui::editing
