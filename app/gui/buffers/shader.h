#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include <imgui.h>

#include "widgets/theme.h"

// Draws with the GLSL in shaders/, among Dear ImGui's own drawing. All of these must be made and
// destroyed while the window's OpenGL context is current.
namespace kernelpad::gui::buffers {

using Texel = std::array<uint16_t, 4>;

// From 0 to 1, as a texel has it.
inline uint16_t texel_share(double share) {
  return share > 0 ? static_cast<uint16_t>(std::min(share, 1.0) * UINT16_MAX) : 0;
}

class Texture {
 public:
  // `texels` are whole rows.
  Texture(size_t width, std::span<const Texel> texels);
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  unsigned name() const { return name_; }

 private:
  unsigned name_ = 0;
};

// A float or a vec4.
struct Uniform {
  Uniform(const char* name, float number);
  Uniform(const char* name, ImVec4 vector);
  Uniform(const char* name, Tone tone, float opacity = 1);

  const char* name;
  ImVec4 value;
  bool is_vector = true;
};

class Shader {
 public:
  // `fragment` follows shaders/common.glsl. Throws Error if the driver refuses it.
  explicit Shader(const char* fragment);
  ~Shader();
  Shader(const Shader&) = delete;
  Shader& operator=(const Shader&) = delete;

  // Fills a rectangle of the current window, when the frame is rendered.
  void draw(ImVec2 low, ImVec2 high, std::shared_ptr<const Texture> data,
            std::vector<Uniform> uniforms) const;

 private:
  struct Painting {
    unsigned program = 0;
    ImVec2 low;
    ImVec2 high;
    std::shared_ptr<const Texture> data;
    std::vector<Uniform> uniforms;
  };

  static void paint(const ImDrawList* list, const ImDrawCmd* command);

  unsigned program_ = 0;
  // The draw lists of frame `frame_` point into it.
  mutable std::deque<Painting> paintings_;
  mutable int frame_ = 0;
};

}  // namespace kernelpad::gui::buffers
