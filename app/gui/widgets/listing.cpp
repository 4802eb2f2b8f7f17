#include "widgets/listing.h"

#include <algorithm>
#include <array>
#include <cfloat>

#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

// Output that never ends its line would otherwise be measured whole in every frame.
constexpr size_t longest_line = 20000;

}  // namespace

Tone tone_of_token(TokenKind kind) {
  constexpr std::array tones = {Tone::dim, Tone::string, Tone::number, Tone::keyword,
                                Tone::builtin};
  return tones[static_cast<size_t>(kind)];
}

Listing::Listing(std::string text, Language language)
    : lines(std::move(text)), tokens(find_tokens(lines.text(), language)) {}

float paint_line(const Listing& listing, int line, ImVec2 position) {
  const char* all = listing.lines.text().data();
  size_t at = listing.lines.start(line);
  const size_t end = at + std::min(listing.lines[line].size(), longest_line);
  float width = 0;
  const auto paint_up_to = [&](size_t limit, Tone tone) {
    limit = std::clamp(limit, at, end);
    ImGui::GetWindowDrawList()->AddText(position + ImVec2(width, 0),
                                        ImGui::GetColorU32(color(tone)), all + at, all + limit);
    width +=
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, all + at, all + limit).x;
    at = limit;
  };
  for (auto token = std::ranges::upper_bound(listing.tokens, at, {}, &Token::end);
       token != listing.tokens.end() && token->begin < end; ++token) {
    paint_up_to(token->begin, Tone::text);
    paint_up_to(token->end, tone_of_token(token->kind));
  }
  paint_up_to(end, Tone::text);
  if (listing.lines[line].size() > longest_line) {
    ImGui::GetWindowDrawList()->AddText(position + ImVec2(width, 0), color(Tone::warning), "…");
    width += text_width("…");
  }
  return width;
}

void draw_listing(const char* id, const Listing& listing) {
  const UsingFace face(Face::code);
  ImGui::BeginChild(id, {}, ImGuiChildFlags_None, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  ImGuiListClipper clipper;
  clipper.Begin(listing.lines.count(), ImGui::GetFontSize());
  while (clipper.Step()) {
    for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) {
      ImGui::Dummy({paint_line(listing, line, ImGui::GetCursorScreenPos()), ImGui::GetFontSize()});
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace kernelpad::gui
