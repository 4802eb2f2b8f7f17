#include "buffers/painter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kernelpad::gui::buffers {
namespace {

constexpr const char* tile_source =
#include "tile.frag.inc"
    ;
constexpr const char* columns_source =
#include "columns.frag.inc"
    ;

constexpr uint16_t no_value = 8;  // beside the marks, as in shaders/tile.frag
constexpr size_t scale_steps = 256;
// A tile that is more levels than this coarser than its place would blame far too much.
constexpr int coarsest_marks = 3;

// Blocks are 2^shift cells, and a negative shift leaves the marks out.
std::vector<Texel> texels_of(const Piece& piece, const ValueRange& range, int shift_x,
                             int shift_y) {
  const size_t width = piece.tile.x.cells;
  std::vector<Texel> texels(width * piece.tile.y.cells);
  const std::array channels = {piece.channel(0), piece.channel(1), piece.channel(2)};
  const bool grey = channels[0].data() == channels[1].data();
  for (size_t cell = 0; cell < texels.size(); ++cell) {
    const auto share = [&](size_t channel) {
      return texel_share(range.share(channels[channel][cell].mean));
    };
    const uint16_t red = share(0);
    const uint16_t flags = std::isnan(channels[0][cell].mean) ? no_value : 0;
    texels[cell] = {red, grey ? red : share(1), grey ? red : share(2), flags};
  }
  if (shift_x < 0 || shift_y < 0 || !piece.has_marks()) {
    return texels;
  }
  std::vector<uint8_t> blocks(texels.size());
  const auto each_cell = [&](const auto& visit) {
    for (size_t row = 0; row < piece.tile.y.cells; ++row) {
      for (size_t column = 0; column < width; ++column) {
        visit(row * width + column, blocks[(row >> shift_y) * width + (column >> shift_x)]);
      }
    }
  };
  each_cell([&](size_t cell, uint8_t& block) { block |= piece.marks(cell) & any_fault; });
  each_cell([&](size_t cell, uint8_t block) { texels[cell][3] |= block; });
  return texels;
}

int mark_shift(int mark_level, const TileSide& side) {
  return side.level > mark_level + coarsest_marks ? -1 : std::max(mark_level - side.level, 0);
}

std::vector<Uniform> tile_uniforms(const ImVec4& part, bool heat_map) {
  const auto shade = [](Tone tone) { return ImGui::ColorConvertU32ToFloat4(color(tone)); };
  const auto tint = [&](float share) {
    return ImLerp(shade(Tone::paper), shade(Tone::accent), share);
  };
  // The light theme's marks are dark, so its map stays pale.
  const bool light = current_theme() == Theme::light;
  return {{"part", part},
          {"is_heat_map", heat_map ? 1.0F : 0.0F},
          {"low_color", tint(light ? 0.06F : 0.14F)},
          {"middle_color", tint(light ? 0.4F : 0.75F)},
          {"high_color", light ? Tone::accent : Tone::text},
          {"outline_color", light ? Tone::paper : Tone::text}};
}

std::shared_ptr<const Texture> scale_texture() {
  std::vector<Texel> texels;
  for (size_t step = 0; step < scale_steps; ++step) {
    const uint16_t share = texel_share(1 - static_cast<double>(step) / (scale_steps - 1));
    texels.push_back({share, share, share, 0});
  }
  return std::make_shared<Texture>(1, texels);
}

}  // namespace

Painter::Painter()
    : tile_shader_(tile_source), columns_shader_(columns_source), scale_(scale_texture()) {}

void Painter::begin_frame() {
  last_textures_ = std::exchange(textures_, {});
}

void Painter::draw_tile(const ImRect& area, const Piece& piece, const ImVec4& part,
                        const TileStyle& style) {
  std::vector<uint64_t> serials(piece.answers.size());
  std::ranges::transform(piece.answers, serials.begin(), &Fetched::serial);
  const int shift_x = mark_shift(style.mark_level_x, piece.tile.x);
  const int shift_y = mark_shift(style.mark_level_y, piece.tile.y);
  const Key key = {serials, style.range.least, style.range.most, shift_x, shift_y};
  textures_.insert(last_textures_.extract(key));
  std::shared_ptr<const Texture>& texture = textures_[key];
  if (!texture) {
    texture = std::make_shared<Texture>(piece.tile.x.cells,
                                        texels_of(piece, style.range, shift_x, shift_y));
  }
  tile_shader_.draw(area.Min, area.Max, texture, tile_uniforms(part, style.heat_map));
}

void Painter::draw_scale(const ImRect& area, bool heat_map) const {
  tile_shader_.draw(area.Min, area.Max, scale_, tile_uniforms({0, 0, 1, scale_steps}, heat_map));
}

void Painter::draw_columns(const ImRect& area, std::span<const Texel> columns,
                           const ColumnStyle& style) const {
  const float density = ImGui::GetIO().DisplayFramebufferScale.y;
  columns_shader_.draw(area.Min, area.Max, std::make_shared<Texture>(columns.size(), columns),
                       {{"ink_color", Tone::accent, style.opacity},
                        {"thickening", style.thickening * density},
                        {"lane", style.lane * density}});
}

}  // namespace kernelpad::gui::buffers
