#include "buffers/shader.h"

#include <algorithm>
#include <cmath>

#include <GL/glcorearb.h>
#include <fmt/format.h>

#include "buffers/marks.h"

namespace kernelpad::gui::buffers {
namespace {

constexpr const char* vertex_shader =
#include "rectangle.vert.inc"
    ;
constexpr const char* fragment_start =
#include "common.glsl.inc"
    ;

void attach(GLuint program, GLenum stage, std::initializer_list<const char*> sources) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.begin(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

// OpenGL counts framebuffer pixels from the bottom left. Rectangles that touch leave no gap.
std::array<int, 4> in_pixels(ImVec2 low, ImVec2 high) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto across = [&](float x) {
    return static_cast<int>(std::lround(x * io.DisplayFramebufferScale.x));
  };
  const auto up = [&](float y) {
    return static_cast<int>(std::lround((io.DisplaySize.y - y) * io.DisplayFramebufferScale.y));
  };
  return {across(low.x), up(high.y), std::max(across(high.x) - across(low.x), 0),
          std::max(up(low.y) - up(high.y), 0)};
}

}  // namespace

Texture::Texture(size_t width, std::span<const Texel> texels) {
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16UI, static_cast<GLsizei>(width),
               static_cast<GLsizei>(texels.size() / width), 0, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT,
               texels.data());
}

Texture::~Texture() {
  glDeleteTextures(1, &name_);
}

Uniform::Uniform(const char* name, float number)
    : name(name), value(number, 0, 0, 0), is_vector(false) {}

Uniform::Uniform(const char* name, ImVec4 vector) : name(name), value(vector) {}

Uniform::Uniform(const char* name, Tone tone, float opacity)
    : Uniform(name, ImGui::ColorConvertU32ToFloat4(color(tone, opacity))) {}

Shader::Shader(const char* fragment) : program_(glCreateProgram()) {
  attach(program_, GL_VERTEX_SHADER, {vertex_shader});
  attach(program_, GL_FRAGMENT_SHADER, {fragment_start, fragment});
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 1024> log = {};
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    throw Error(fmt::format("the graphics driver refuses the window's shaders: {}", log.data()));
  }
}

Shader::~Shader() {
  glDeleteProgram(program_);
}

void Shader::draw(ImVec2 low, ImVec2 high, std::shared_ptr<const Texture> data,
                  std::vector<Uniform> uniforms) const {
  if (frame_ != ImGui::GetFrameCount()) {
    frame_ = ImGui::GetFrameCount();
    paintings_.clear();
  }
  if (!ImGui::IsRectVisible(low, high)) {
    return;
  }
  const float stroke = std::round(em() / 16 * ImGui::GetIO().DisplayFramebufferScale.x);
  uniforms.insert(uniforms.end(), {{"stroke", std::max(stroke, 1.0F)},
                                   {"wrong_color", look_of(mark::wrong).tone},
                                   {"unwritten_color", look_of(mark::unwritten).tone},
                                   {"not_finite_color", look_of(mark::not_finite).tone},
                                   {"pattern_color", Tone::paper}});
  paintings_.push_back({program_, low, high, std::move(data), std::move(uniforms)});
  ImGui::GetWindowDrawList()->AddCallback(paint, &paintings_.back());
  ImGui::GetWindowDrawList()->AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

void Shader::paint(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const auto& painting = *static_cast<const Painting*>(command->UserCallbackData);
  const ImVec4 clip = command->ClipRect;
  const auto [clip_x, clip_y, clip_width, clip_height] =
      in_pixels({clip.x, clip.y}, {clip.z, clip.w});
  glScissor(clip_x, clip_y, clip_width, clip_height);
  const auto [x, y, width, height] = in_pixels(painting.low, painting.high);
  glViewport(x, y, width, height);

  glUseProgram(painting.program);
  glBindTexture(GL_TEXTURE_2D, painting.data->name());
  glUniform2f(glGetUniformLocation(painting.program, "size"), static_cast<float>(width),
              static_cast<float>(height));
  for (const auto& [name, value, is_vector] : painting.uniforms) {
    const GLint location = glGetUniformLocation(painting.program, name);
    if (is_vector) {
      glUniform4f(location, value.x, value.y, value.z, value.w);
    } else {
      glUniform1f(location, value.x);
    }
  }
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace kernelpad::gui::buffers
