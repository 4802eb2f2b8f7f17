#pragma once

#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include <imgui_internal.h>

#include "buffers/shader.h"
#include "model/buffers/tiles.h"

namespace kernelpad::gui::buffers {

// How a tile's cells become texels.
struct TileStyle {
  ValueRange range;
  bool heat_map = true;
  // A marked element marks the whole of the block of 2^level columns and rows that holds it.
  int mark_level_x = 0;
  int mark_level_y = 0;
};

struct ColumnStyle {
  float opacity = 1;
  float thickening = 0;  // in pixels, on every side of the ink
  float lane = 0;        // the height of the band of marks along the top
};

// The shaders of the buffer views, and the textures of the tiles on screen.
class Painter {
 public:
  Painter();

  // Drops the textures that the last frame did not draw.
  void begin_frame();

  // `part` is the left, top, right and bottom of what `area` shows, in the tile's cells.
  void draw_tile(const ImRect& area, const Piece& piece, const ImVec4& part,
                 const TileStyle& style);
  // From the least at the bottom to the most at the top.
  void draw_scale(const ImRect& area, bool heat_map) const;
  // A texel for each column of pixels, as shaders/columns.frag reads them.
  void draw_columns(const ImRect& area, std::span<const Texel> columns,
                    const ColumnStyle& style) const;

 private:
  // The answers' serials, the range, and the marks' levels within the tile.
  using Key = std::tuple<std::vector<uint64_t>, double, double, int, int>;

  Shader tile_shader_;
  Shader columns_shader_;
  std::shared_ptr<const Texture> scale_;
  std::map<Key, std::shared_ptr<const Texture>> textures_;
  std::map<Key, std::shared_ptr<const Texture>> last_textures_;
};

}  // namespace kernelpad::gui::buffers
