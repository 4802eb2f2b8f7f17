#include "model/buffers/channels.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace kernelpad::gui::buffers {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

Cell merge_channel(std::span<const Cell> cells, uint64_t channel, uint64_t group) {
  Cell merged = {nan, nan, 0};
  double count = 0;
  for (uint64_t index = channel; index < cells.size(); index += group) {
    const Cell& cell = cells[index];
    if (!std::isnan(cell.mean)) {
      merged = {std::min(cell.least, merged.least), std::max(cell.most, merged.most),
                merged.mean + cell.mean};
      ++count;
    }
  }
  merged.mean = count > 0 ? merged.mean / count : nan;
  return merged;
}

}  // namespace

Cells split_channels(const Cells& answer, const Interleaving& layout) {
  const uint64_t plane = layout.side * layout.side;
  const uint64_t per_cell = layout.pixels_per_cell * layout.group;
  Cells tile = {std::vector<Cell>(color_channels * plane, {nan, nan, nan}),
                std::vector<uint8_t>(plane, mark::outside)};
  for (uint64_t row = 0; row < layout.side; ++row) {
    for (uint64_t start = 0; start < layout.answered_width; start += per_cell) {
      const uint64_t first = row / layout.repeat * layout.answered_width + start;
      const uint64_t count = std::min(per_cell, layout.answered_width - start);
      const uint64_t cell = row * layout.side + start / per_cell;
      for (uint64_t channel = 0; channel < color_channels; ++channel) {
        tile.cells[channel * plane + cell] =
            merge_channel(std::span(answer.cells).subspan(first, count), channel, layout.group);
      }
      tile.marks[cell] = 0;
      for (const uint8_t marks : std::span(answer.marks).subspan(first, count)) {
        tile.marks[cell] |= marks;
      }
    }
  }
  return tile;
}

}  // namespace kernelpad::gui::buffers
