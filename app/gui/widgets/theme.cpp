#include "widgets/theme.h"

#include <array>
#include <cmath>
#include <cstring>

#include "support/files.h"

namespace kernelpad::gui {
namespace {

constexpr float text_size = 16;
constexpr float code_size = 17;  // with its leading, which makes the letters about as large

// In the order of Tone.
constexpr std::array<unsigned, 16> palette = {
    0xDDE2EA, 0x929BAA, 0x5D6675, 0x5AA2FA, 0x5BCB8A, 0xEBB452, 0xF4726C, 0x111318,
    0x1D2027, 0x16181E, 0x2A2F39, 0x38404D, 0xC49CF0, 0x6CB8F5, 0x9CCF8A, 0xE8AE78};

void add_font(const std::filesystem::path& path, float size, bool merge) {
  const std::string bytes = read_file(path);
  void* owned_by_atlas = ImGui::MemAlloc(bytes.size());
  std::memcpy(owned_by_atlas, bytes.data(), bytes.size());
  ImFontConfig config;
  config.MergeMode = merge;
  config.GlyphOffset.y = merge ? -1 : 0;  // centres the symbols on the capitals
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(owned_by_atlas, static_cast<int>(bytes.size()), size,
                                             &config);
}

void set_colors(ImGuiStyle& style) {
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 shade) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(shade);
    }
  };
  paint({ImGuiCol_Text, ImGuiCol_InputTextCursor}, color(Tone::text));
  paint({ImGuiCol_TextDisabled}, color(Tone::dim, 0.75F));
  paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg}, color(Tone::frame));
  paint({ImGuiCol_PopupBg}, color(Tone::panel));
  paint({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TableHeaderBg}, 0);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_TabSelected,
         ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
        color(Tone::control));
  paint({ImGuiCol_Border, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab},
        color(Tone::hover));
  paint({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive, ImGuiCol_ButtonActive},
        color(Tone::faint));
  paint({ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg},
        color(Tone::accent, 0.3F));
  paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_NavCursor, ImGuiCol_TextLink,
         ImGuiCol_TabSelectedOverline},
        color(Tone::accent));
  paint({ImGuiCol_ModalWindowDimBg}, color(Tone::frame, 0.7F));
}

}  // namespace

ImU32 color(Tone tone, float opacity) {
  const unsigned rgb = palette[static_cast<size_t>(tone)];
  return IM_COL32(rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF, std::lround(opacity * 255));
}

Tone tone_of(Severity severity) {
  if (severity == Severity::note) {
    return Tone::dim;
  }
  return severity == Severity::error ? Tone::bad : Tone::warning;
}

UsingFace::UsingFace(Face face) {
  ImFont* font = ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)];
  ImGui::PushFont(font, font->LegacySize);
}

void load_fonts(const std::filesystem::path& folder) {
  // In the order of Face. DejaVu lends each of them its symbols.
  for (const auto& [name, size] : {std::pair{"Ubuntu-R.ttf", text_size},
                                   {"Ubuntu-M.ttf", text_size},
                                   {"SourceCodePro-Regular.ttf", code_size}}) {
    add_font(folder / name, size, false);
    add_font(folder / "DejaVuSans.ttf", text_size, true);
  }
}

void apply_theme(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {8, 5};
  style.CellPadding = {8, 1};
  style.IndentSpacing = 12;
  style.ScrollbarSize = 12;
  style.WindowRounding = 5;
  style.ChildRounding = 5;
  style.FrameRounding = 5;
  style.PopupRounding = 5;
  style.TabRounding = 5;
  style.DisabledAlpha = 0.45F;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = text_size;
  style.FontScaleDpi = scale;
  set_colors(style);
  ImGui::GetStyle() = style;
}

float em(float count) {
  return std::round(count * text_size * ImGui::GetStyle().FontScaleDpi);
}

}  // namespace kernelpad::gui
