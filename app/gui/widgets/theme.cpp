#include "widgets/theme.h"

#include <array>
#include <cmath>
#include <cstring>

#include "support/files.h"

namespace kernelpad::gui {
namespace {

constexpr float text_size = 16;
constexpr float code_size = 17;  // with its leading, which makes the letters about as large
constexpr ImWchar empty_box = 0x25A1;
// Dear ImGui reads an emoji as U+FFFD, whose own glyph is a question mark.
constexpr std::array<ImWchar, 3> left_out = {0xFFFD, 0xFFFD, 0};

void add_font(const std::filesystem::path& path, float size, bool merge) {
  const std::string bytes = read_file(path);
  void* owned_by_atlas = ImGui::MemAlloc(bytes.size());
  std::memcpy(owned_by_atlas, bytes.data(), bytes.size());
  ImFontConfig config;
  config.MergeMode = merge;
  config.GlyphExcludeRanges = left_out.data();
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
  paint({ImGuiCol_TextDisabled}, color(Tone::dim, 0.85F));
  paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg}, color(Tone::frame));
  paint({ImGuiCol_PopupBg}, color(Tone::panel));
  paint({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TabDimmed,
         ImGuiCol_TableHeaderBg},
        0);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_TabSelected,
         ImGuiCol_TabDimmedSelected, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
        color(Tone::control));
  paint({ImGuiCol_Border, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab},
        color(Tone::hover));
  paint({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive, ImGuiCol_ButtonActive},
        color(Tone::faint));
  paint({ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg},
        color(Tone::accent, current_theme() == Theme::dark ? 0.3F : 0.2F));
  paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_NavCursor, ImGuiCol_TextLink,
         ImGuiCol_TabSelectedOverline, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
         ImGuiCol_SeparatorActive, ImGuiCol_PlotLines, ImGuiCol_TabDimmedSelectedOverline},
        color(Tone::accent));
  paint({ImGuiCol_SliderGrab}, color(Tone::accent, 0.55F));
  paint({ImGuiCol_TableRowBgAlt}, color(Tone::text, 0.03F));
  paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, current_theme() == Theme::dark ? 140 : 70));
}

}  // namespace

Theme current_theme() {
  return static_cast<Theme>(reinterpret_cast<intptr_t>(ImGui::GetIO().UserData));
}

ImU32 color(Tone tone, float opacity) {
  const unsigned rgb = rgb_of(current_theme(), tone);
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
    ImGui::GetIO().Fonts->Fonts.back()->FallbackChar = empty_box;
  }
}

void apply_theme(Theme theme, float scale) {
  ImGui::GetIO().UserData = reinterpret_cast<void*>(static_cast<intptr_t>(theme));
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
  style.GrabRounding = 4;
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
