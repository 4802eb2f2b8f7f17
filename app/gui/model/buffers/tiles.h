#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/buffers/cache.h"
#include "model/buffers/camera.h"
#include "model/buffers/shape.h"

// A picture is made of tiles of cells. A cell summarises a power of two of rows and of columns, so
// that a tile serves for a range of zooms, and a coarser one holds the whole of a finer one.
namespace kernelpad::gui::buffers {

constexpr uint8_t any_fault = mark::wrong | mark::unwritten | mark::not_finite;

// One direction of a tile.
struct TileSide {
  int level = 0;       // a cell has 2^level elements
  uint64_t first = 0;  // element
  uint64_t cells = 1;

  uint64_t end() const { return first + (cells << level); }
};

struct Tile {
  TileSide x;
  TileSide y;
};

// What a picture is of.
struct Layer {
  Contents contents;
  Grid grid;
  std::vector<uint64_t> offsets;  // of one scalar in an element, or of red, green and blue
};

// A place in a picture, and the best tile that there is for it so far.
struct Piece {
  Tile place;
  Tile tile;
  std::vector<const Fetched*> answers;  // for each of the layer's offsets

  bool exact() const { return place.x.level == tile.x.level && place.y.level == tile.y.level; }
  // The tile's cells, row by row. With one channel, it answers for all three.
  std::span<const Cell> channel(size_t number) const;
  uint8_t marks(size_t cell) const;
  bool has_marks() const;
};

struct Mosaic {
  std::vector<Piece> pieces;
  ValueRange range;  // of the whole buffer

  // Of the cells that have any of these columns and rows. The range is of the first channel.
  uint8_t marks_in(Interval columns, Interval rows) const;
  ValueRange range_in(Interval columns, Interval rows) const;
};

// Covers what the axes show with cells from `cell_pixels` to twice that wide, or with single
// elements, and asks for the tiles that are missing.
Mosaic cover(BufferCache& cache, const Layer& layer, const Axis& x, const Axis& y,
             double cell_pixels);

// The least level at which a cell is `pixels` wide.
int level_for(const Axis& axis, double pixels);

}  // namespace kernelpad::gui::buffers
