#include "model/buffers/tiles.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace kernelpad::gui::buffers {
namespace {

constexpr uint64_t square_side = 128;  // cells
constexpr uint64_t line_length = 256;  // cells, in a buffer of one row
constexpr uint64_t most_cells = 1 << 20;
// Tiles beside the screen are fetched ahead while a cell has at most 2^this elements.
constexpr int dearest_prefetch = 6;

TileSide whole_side(uint64_t extent, uint64_t cells) {
  return {static_cast<int>(std::bit_width((extent - 1) / cells)), 0, cells};
}

// The one tile that holds the whole buffer.
Tile whole_tile(const Grid& grid) {
  const bool line = grid.rows() == 1 && grid.group == 1;
  return {whole_side(grid.columns, line ? line_length : square_side),
          whole_side(grid.rows(), line ? 1 : square_side)};
}

// The side at this level that holds the element.
TileSide side_at(const TileSide& whole, int level, uint64_t element) {
  level = std::min(level, whole.level);
  return {level, element - element % (whole.cells << level), whole.cells};
}

// With `spare` more at each end.
std::vector<TileSide> sides_over(const TileSide& whole, const Axis& axis, double cell_pixels,
                                 uint64_t spare) {
  const Interval visible = axis.visible();
  const int level = std::min(level_for(axis, cell_pixels), whole.level);
  const uint64_t length = whole.cells << level;
  const uint64_t first = visible.first - std::min(visible.first, spare * length);
  const uint64_t end = std::min(visible.end + spare * length, static_cast<uint64_t>(axis.extent));
  std::vector<TileSide> sides;
  for (uint64_t start = first - first % length; start < end; start += length) {
    sides.push_back({level, start, whole.cells});
  }
  return sides;
}

Question question_for(const Layer& layer, const Tile& tile, uint64_t offset) {
  const Grid& grid = layer.grid;
  CellsQuery query = {.offset = offset,
                      .row_length = grid.row_length(),
                      .first_row = tile.y.first,
                      .first_column = tile.x.first * grid.group,
                      .rows_per_cell = uint64_t{1} << tile.y.level,
                      .columns_per_cell = uint64_t{1} << tile.x.level,
                      .width = static_cast<uint32_t>(tile.x.cells),
                      .height = static_cast<uint32_t>(tile.y.cells)};
  if (grid.group == 1) {
    // Any length will do for a lone row, and this one seldom changes with the buffer's size.
    query.row_length = grid.rows() == 1 ? std::bit_ceil(grid.columns) : grid.columns;
    return {layer.contents, query};
  }
  const uint64_t width = (std::min(tile.x.end(), grid.columns) - tile.x.first) * grid.group;
  const uint64_t repeat =
      std::min(std::bit_ceil((width * square_side - 1) / most_cells + 1), square_side);
  const Interleaving layout = {square_side, grid.group, query.columns_per_cell, width, repeat};
  query.columns_per_cell = 1;
  query.width = static_cast<uint32_t>(width);
  query.rows_per_cell *= repeat;
  query.height = static_cast<uint32_t>(square_side / repeat);
  return {layer.contents, query, layout};
}

using Lookup = const Fetched* (BufferCache::*)(const Question&);

// Nothing unless every channel is there.
std::optional<Piece> look_up(BufferCache& cache, Lookup lookup, const Layer& layer,
                             const Tile& place, const Tile& tile) {
  Piece piece = {place, tile};
  for (const uint64_t offset : layer.offsets) {
    piece.answers.push_back((cache.*lookup)(question_for(layer, tile, offset)));
  }
  return std::ranges::count(piece.answers, nullptr) == 0 ? std::optional(piece) : std::nullopt;
}

std::optional<Piece> best_piece(BufferCache& cache, const Layer& layer, const Tile& place) {
  const Tile whole = whole_tile(layer.grid);
  std::optional<Piece> piece = look_up(cache, &BufferCache::get, layer, place, place);
  for (Tile tile = place;
       !piece && (tile.x.level < whole.x.level || tile.y.level < whole.y.level);) {
    tile = {side_at(whole.x, tile.x.level + 1, place.x.first),
            side_at(whole.y, tile.y.level + 1, place.y.first)};
    piece = look_up(cache, &BufferCache::peek, layer, place, tile);
  }
  return piece;
}

void prefetch_around(BufferCache& cache, const Layer& layer, const Axis& x, const Axis& y,
                     double cell_pixels) {
  const Tile whole = whole_tile(layer.grid);
  for (const TileSide& rows : sides_over(whole.y, y, cell_pixels, 1)) {
    for (const TileSide& columns : sides_over(whole.x, x, cell_pixels, 1)) {
      for (const uint64_t offset : layer.offsets) {
        if (rows.level + columns.level <= dearest_prefetch) {
          cache.prefetch(question_for(layer, {columns, rows}, offset));
        }
      }
    }
  }
}

// Calls `visit` with each of the piece's cells that has any of these columns and rows.
void each_cell(const Piece& piece, Interval columns, Interval rows, const auto& visit) {
  const auto cells = [](const TileSide& place, const TileSide& side, Interval elements) {
    const uint64_t first = std::max(elements.first, place.first) - side.first;
    const uint64_t end = std::clamp(elements.end, place.first, place.end()) - side.first;
    return first < end ? Interval{first >> side.level, ((end - 1) >> side.level) + 1} : Interval{};
  };
  const Interval across = cells(piece.place.x, piece.tile.x, columns);
  const Interval down = cells(piece.place.y, piece.tile.y, rows);
  for (uint64_t row = down.first; row < down.end; ++row) {
    for (uint64_t column = across.first; column < across.end; ++column) {
      visit(row * piece.tile.x.cells + column);
    }
  }
}

}  // namespace

uint8_t Mosaic::marks_in(Interval columns, Interval rows) const {
  uint8_t marks = 0;
  for (const Piece& piece : pieces) {
    each_cell(piece, columns, rows, [&](size_t cell) { marks |= piece.marks(cell); });
  }
  return marks & any_fault;
}

ValueRange Mosaic::range_in(Interval columns, Interval rows) const {
  ValueRange found;
  for (const Piece& piece : pieces) {
    const std::span<const Cell> cells = piece.channel(0);
    each_cell(piece, columns, rows,
              [&](size_t cell) { found.include(cells[cell].least, cells[cell].most); });
  }
  return found;
}

std::span<const Cell> Piece::channel(size_t number) const {
  const Cells& cells = std::get<Cells>(answers[std::min(number, answers.size() - 1)]->what);
  const size_t count = cells.marks.size();
  return std::span(cells.cells).subspan(cells.cells.size() > count ? number * count : 0, count);
}

uint8_t Piece::marks(size_t cell) const {
  uint8_t marks = 0;
  for (const Fetched* answer : answers) {
    marks |= std::get<Cells>(answer->what).marks[cell];
  }
  return marks;
}

bool Piece::has_marks() const {
  return std::ranges::any_of(
      answers, [](const Fetched* answer) { return (answer->marks & any_fault) != 0; });
}

int level_for(const Axis& axis, double pixels) {
  return std::max(static_cast<int>(std::ceil(std::log2(pixels / axis.scale))), 0);
}

Mosaic cover(BufferCache& cache, const Layer& layer, const Axis& x, const Axis& y,
             double cell_pixels) {
  Mosaic mosaic;
  const Tile whole = whole_tile(layer.grid);
  if (const std::optional<Piece> all = look_up(cache, &BufferCache::get, layer, whole, whole)) {
    for (const Fetched* answer : all->answers) {
      mosaic.range.include(answer->range.least, answer->range.most);
    }
  }
  for (const TileSide& rows : sides_over(whole.y, y, cell_pixels, 0)) {
    for (const TileSide& columns : sides_over(whole.x, x, cell_pixels, 0)) {
      if (std::optional<Piece> piece = best_piece(cache, layer, {columns, rows})) {
        mosaic.pieces.push_back(std::move(*piece));
      }
    }
  }
  prefetch_around(cache, layer, x, y, cell_pixels);
  return mosaic;
}

}  // namespace kernelpad::gui::buffers
