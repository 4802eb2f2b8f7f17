// Preloaded into kernelpad-gui, so that tests can read what it draws while it has no hooks for
// them. It turns each frame's triangles back into text, and writes that to $KERNELPAD_SCREEN:
//   FRAME STEADY MOUSE_X MOUSE_Y    STEADY counts the frames since the text or the mouse changed
//   X Y TEXT                        for each run of text, in drawing order, with its middle
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include <dlfcn.h>
#include <imgui_internal.h>

namespace {

struct Letter {
  ImFontBaked* font;
  ImFontGlyph glyph;
};

// By the corner of each in the font texture.
using Letters = std::map<std::pair<float, float>, Letter>;

struct Run {
  ImFontBaked* font;
  ImVec2 start;
  float end;
  std::string text;
};

Letters known_letters() {
  Letters letters;
  auto& fonts = ImGui::GetIO().Fonts->Builder->BakedPool;
  for (int index = 0; index < fonts.Size; ++index) {
    for (const ImFontGlyph& glyph : fonts[index].Glyphs) {
      if (glyph.Visible) {
        letters[{glyph.U0, glyph.V0}] = {&fonts[index], glyph};
      }
    }
  }
  return letters;
}

// Spaces are not drawn, so they are read from the gaps.
void add_letter(std::vector<Run>& runs, const Letter& letter, ImVec2 pen) {
  const long spaces =
      runs.empty() ? -1 : std::lround((pen.x - runs.back().end) / letter.font->GetCharAdvance(' '));
  if (spaces < 0 || spaces > 2 || runs.back().font != letter.font ||
      std::abs(runs.back().start.y - pen.y) > 1) {
    runs.push_back({letter.font, pen});
  } else {
    runs.back().text.append(spaces, ' ');
  }
  char bytes[5] = {};
  ImTextCharToUtf8(bytes, letter.glyph.Codepoint);
  runs.back().text += bytes;
  runs.back().end = pen.x + letter.glyph.AdvanceX;
}

void read_list(const ImDrawList& list, const Letters& letters, std::vector<Run>& runs) {
  for (const ImDrawCmd& command : list.CmdBuffer) {
    for (unsigned at = command.IdxOffset; at < command.IdxOffset + command.ElemCount; at += 3) {
      const ImDrawVert* corners = list.VtxBuffer.Data + command.VtxOffset;
      const ImDrawVert& corner = corners[list.IdxBuffer.Data[at]];
      const ImDrawVert& next = corners[list.IdxBuffer.Data[at + 1]];
      const auto letter = letters.find({corner.uv.x, corner.uv.y});
      // Of a letter's two triangles, the first runs along its top.
      if (letter != letters.end() && next.pos.y == corner.pos.y &&
          ImRect(command.ClipRect).Contains(corner.pos)) {
        const ImFontGlyph& glyph = letter->second.glyph;
        add_letter(runs, letter->second, corner.pos - ImVec2(glyph.X0, glyph.Y0));
      }
    }
  }
}

std::string read_frame(const ImDrawData& frame) {
  const Letters letters = known_letters();
  std::vector<Run> runs;
  for (const ImDrawList* list : frame.CmdLists) {
    read_list(*list, letters, runs);
  }
  const auto point = [](ImVec2 at) {
    return std::to_string(std::lround(at.x)) + ' ' + std::to_string(std::lround(at.y));
  };
  std::string text = point(ImGui::IsMousePosValid() ? ImGui::GetMousePos() : ImVec2()) + '\n';
  for (const Run& run : runs) {
    text += point({(run.start.x + run.end) / 2, run.start.y + run.font->Size / 2});
    text += ' ' + run.text + '\n';
  }
  return text;
}

// The window's workers have no use for this library.
[[gnu::constructor]] void stay_in_this_process() {
  unsetenv("LD_PRELOAD");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): it stands in for Dear ImGui's function.
[[gnu::visibility("default")]] void ImGui_ImplOpenGL3_RenderDrawData(ImDrawData* frame) {
  using Render = void(ImDrawData*);
  reinterpret_cast<Render*>(dlsym(RTLD_NEXT, "_Z32ImGui_ImplOpenGL3_RenderDrawDataP10ImDrawData"))(
      frame);

  static std::string previous;
  static int steady = 0;
  const std::string text = read_frame(*frame);
  steady = text == previous ? steady + 1 : 0;
  previous = text;
  const std::string file = std::getenv("KERNELPAD_SCREEN");
  std::ofstream(file + ".new") << ImGui::GetFrameCount() << ' ' << steady << ' ' << text;
  std::rename((file + ".new").c_str(), file.c_str());
}
