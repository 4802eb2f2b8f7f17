#pragma once

#include <array>
#include <cstdint>

#include "run/inspection/query.h"
#include "widgets/theme.h"

namespace kernelpad::gui::buffers {

struct MarkLook {
  uint8_t bit = 0;
  const char* name = "";
  const char* sentence = "";  // follows "is"
  Tone tone = Tone::text;
};

// In the legend's order.
constexpr std::array<MarkLook, 3> mark_looks = {{
    {mark::wrong, "wrong", "wrong", Tone::bad},
    {mark::unwritten, "unwritten", "unwritten", Tone::warning},
    {mark::not_finite, "NaN, ∞", "NaN or infinite", Tone::keyword},
}};

// The one that shows when there are several, as in shaders/common.glsl. With none, plain text.
constexpr MarkLook look_of(uint8_t marks) {
  for (const MarkLook& look : {mark_looks[1], mark_looks[2], mark_looks[0]}) {
    if ((marks & look.bit) != 0) {
      return look;
    }
  }
  return {};
}

}  // namespace kernelpad::gui::buffers
