#pragma once

#include <array>
#include <cstddef>

// The colours of the two themes, apart from any drawing.
namespace kernelpad::gui {

enum class Theme { dark, light };

enum class Tone {
  text,
  dim,
  faint,  // for line numbers and other marks that need not be read at a glance
  accent,
  good,
  warning,
  bad,
  frame,  // behind the panels
  panel,
  paper,  // behind code
  control,
  hover,
  keyword,
  builtin,
  string,
  number,
};

// 0xRRGGBB. Words in any tone but `faint` have a contrast of 4.5 or more on `frame`, `panel`,
// `paper` and `control`.
constexpr unsigned rgb_of(Theme theme, Tone tone) {
  constexpr auto shades = std::to_array<std::array<unsigned, 2>>({
      {0xDDE2EA, 0x1B212B},  // text
      {0x98A1B0, 0x535C6B},  // dim
      {0x6B7586, 0x7C8594},  // faint
      {0x5AA2FA, 0x0B5CC4},  // accent
      {0x5BCB8A, 0x116C38},  // good
      {0xEBB452, 0x875400},  // warning
      {0xF4726C, 0xB9231F},  // bad
      {0x111318, 0xE4E7EC},  // frame
      {0x1D2027, 0xF6F7F9},  // panel
      {0x16181E, 0xFFFFFF},  // paper
      {0x2A2F39, 0xD9DEE6},  // control
      {0x38404D, 0xC3CAD6},  // hover
      {0xC49CF0, 0x7A35C4},  // keyword
      {0x6CB8F5, 0x08619E},  // builtin
      {0x9CCF8A, 0x2C6A1C},  // string
      {0xE8AE78, 0x9A4708},  // number
  });
  return shades[static_cast<size_t>(tone)][static_cast<size_t>(theme)];
}

}  // namespace kernelpad::gui
