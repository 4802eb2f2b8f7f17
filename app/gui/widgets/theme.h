#pragma once

#include <filesystem>

#include <imgui.h>

#include "support/error.h"
#include "widgets/palette.h"

// The window's colours, type and spacing.
namespace kernelpad::gui {

// The one that was last applied.
Theme current_theme();
ImU32 color(Tone tone, float opacity = 1);
Tone tone_of(Severity severity);

namespace icon {
constexpr const char* run = "▶";
constexpr const char* stop = "■";
constexpr const char* passed = "✔";
constexpr const char* failed = "✘";
constexpr const char* dot = "●";
constexpr const char* open = "▾";
constexpr const char* remove = "✕";
}  // namespace icon

enum class Face { regular, strong, code };

// Sets the typeface for as long as it lives.
class UsingFace {
 public:
  explicit UsingFace(Face face);
  ~UsingFace() { ImGui::PopFont(); }
  UsingFace(const UsingFace&) = delete;
  UsingFace& operator=(const UsingFace&) = delete;
};

// Throws Error if a font is missing.
void load_fonts(const std::filesystem::path& folder);

// Call it between frames. `scale` is the monitor's scale times the user's zoom.
void apply_theme(Theme theme, float scale);

// A length in text heights, so that it follows the scale.
float em(float count = 1);

}  // namespace kernelpad::gui
