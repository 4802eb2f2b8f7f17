#pragma once

#include <string>
#include <vector>

#include <imgui.h>

#include "model/lines.h"
#include "model/syntax.h"
#include "widgets/theme.h"

namespace kernelpad::gui {

// Text in lines, with the tokens that colour it.
struct Listing {
  Listing() = default;
  Listing(std::string text, Language language);

  Lines lines;
  std::vector<Token> tokens;
};

Tone tone_of_token(TokenKind kind);

// Paints one line into the current window, in the current font, and returns its width.
float paint_line(const Listing& listing, int line, ImVec2 position);

// A scrolling, read-only view that fills the panel. Its cost does not grow with the line count.
void draw_listing(const char* id, const Listing& listing);

}  // namespace kernelpad::gui
