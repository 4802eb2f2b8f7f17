#pragma once

#include <cstdint>

#include "run/inspection/query.h"

// In a [h, w, 3 or 4] image, the elements beside each other are different channels, which a cell
// must not mix. So the device summarises such a tile down its columns alone, and the rest is done
// here.
namespace kernelpad::gui::buffers {

constexpr uint64_t color_channels = 3;

struct Interleaving {
  uint64_t side = 1;             // of the tile, in cells
  uint64_t group = 1;            // elements to a pixel
  uint64_t pixels_per_cell = 1;  // along a row
  uint64_t answered_width = 1;   // in elements; less than the tile's where the image ends
  uint64_t repeat = 1;           // rows of the tile to a row of the answer
};

// The tile's red cells, then its green, then its blue, with one set of marks for them all.
Cells split_channels(const Cells& answer, const Interleaving& layout);

}  // namespace kernelpad::gui::buffers
