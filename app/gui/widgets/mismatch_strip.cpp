#include "widgets/mismatch_strip.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <GL/glcorearb.h>
#include <fmt/format.h>

#include "support/text.h"
#include "widgets/basics.h"

namespace kernelpad::gui {
namespace {

constexpr const char* vertex_shader =
#include "rectangle.vert.inc"
    ;
constexpr const char* fragment_shader =
#include "mismatch_strip.frag.inc"
    ;

constexpr int texture_side = 64;

// What the draw list keeps of a strip until the frame is rendered.
struct Painting {
  GLuint program;
  GLuint texture;
  ImVec2 low;
  ImVec2 high;
  int cell_count;
  std::array<uint8_t, size_t{texture_side} * texture_side> cells;
};

void attach_shader(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

// OpenGL counts framebuffer pixels from the bottom left.
std::array<int, 4> in_pixels(ImVec2 low, ImVec2 high) {
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 corner = ImVec2(low.x, io.DisplaySize.y - high.y) * io.DisplayFramebufferScale;
  const ImVec2 size = (high - low) * io.DisplayFramebufferScale;
  return {static_cast<int>(corner.x), static_cast<int>(corner.y),
          std::max(static_cast<int>(size.x), 0), std::max(static_cast<int>(size.y), 0)};
}

void paint(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  Painting painting;
  std::memcpy(&painting, command->UserCallbackData, sizeof painting);
  const ImVec4 clip = command->ClipRect;
  const auto [clip_x, clip_y, clip_width, clip_height] =
      in_pixels({clip.x, clip.y}, {clip.z, clip.w});
  glScissor(clip_x, clip_y, clip_width, clip_height);
  const auto [x, y, width, height] = in_pixels(painting.low, painting.high);
  glViewport(x, y, width, height);

  glBindTexture(GL_TEXTURE_2D, painting.texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, texture_side, texture_side, 0, GL_RED_INTEGER,
               GL_UNSIGNED_BYTE, painting.cells.data());
  glUseProgram(painting.program);
  const auto uniform = [&](const char* name) {
    return glGetUniformLocation(painting.program, name);
  };
  glUniform1i(uniform("cell_count"), painting.cell_count);
  glUniform1f(uniform("width"), static_cast<float>(width));
  for (const auto& [name, shade] : {std::pair{"right_color", color(Tone::good, 0.22F)},
                                    {"wrong_color", color(Tone::bad)},
                                    {"unwritten_color", color(Tone::warning)}}) {
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(shade);
    glUniform4f(uniform(name), parts.x, parts.y, parts.z, parts.w);
  }
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

// "y[1,024] to y[1,279]: some wrong"
std::string describe_cell(const CheckReport& check, size_t cell) {
  constexpr std::array states = {"right", "wrong", "never written", "wrong or never written"};
  const char* state = states[check.map[cell] % states.size()];
  const uint64_t first = cell * check.elements_per_cell;
  const uint64_t last = std::min(first + check.elements_per_cell, check.elements) - 1;
  if (first == last) {
    return fmt::format("{}[{}]: {}", check.buffer, grouped(first), state);
  }
  return fmt::format("{0}[{1}] to {0}[{2}]: {3} {4}", check.buffer, grouped(first), grouped(last),
                     check.map[cell] == 0 ? "all" : "some", state);
}

void draw_legend(const CheckReport& check) {
  text("0", Tone::dim);
  for (const auto& [count, words, tone] :
       {std::tuple{check.mismatches - check.unwritten, "wrong", Tone::bad},
        {check.unwritten, "never written", Tone::warning}}) {
    if (count > 0) {
      ImGui::SameLine(0, em(1.5F));
      text(icon::stop, tone);
      ImGui::SameLine();
      text(fmt::format("{} {}", grouped(count), words), Tone::dim);
    }
  }
  const std::string last = grouped(check.elements - 1);
  align_right(text_width(last));
  text(last, Tone::dim);
}

}  // namespace

MismatchStrip::MismatchStrip() : program_(glCreateProgram()) {
  attach_shader(program_, GL_VERTEX_SHADER, vertex_shader);
  attach_shader(program_, GL_FRAGMENT_SHADER, fragment_shader);
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 1024> log = {};
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    throw Error(fmt::format("the graphics driver refuses the window's shaders: {}", log.data()));
  }
  glGenTextures(1, &texture_);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

MismatchStrip::~MismatchStrip() {
  glDeleteTextures(1, &texture_);
  glDeleteProgram(program_);
}

void MismatchStrip::draw(const CheckReport& check) const {
  ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(1.25F)});
  Painting painting = {program_, texture_, ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  painting.cell_count = static_cast<int>(std::min(check.map.size(), painting.cells.size()));
  std::copy_n(check.map.begin(), painting.cell_count, painting.cells.begin());
  if (ImGui::IsItemVisible()) {
    ImGui::GetWindowDrawList()->AddCallback(paint, &painting, sizeof painting);
    ImGui::GetWindowDrawList()->AddCallback(ImDrawCallback_ResetRenderState, nullptr);
  }
  if (ImGui::IsItemHovered()) {
    // As in the shader, the worst of the cells under the pixel and beside it.
    const auto cell_at = [&](float offset) {
      const float share =
          (ImGui::GetMousePos().x + offset - painting.low.x) / ImGui::GetItemRectSize().x;
      return std::clamp(static_cast<int>(share * painting.cell_count), 0, painting.cell_count - 1);
    };
    const auto cells = check.map.begin();
    tooltip(describe_cell(check,
                          std::max_element(cells + cell_at(-1), cells + cell_at(2) + 1) - cells));
  }
  draw_legend(check);
  ImGui::Spacing();
}

}  // namespace kernelpad::gui
