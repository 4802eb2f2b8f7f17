#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/buffers/tiles.h"

namespace kernelpad::gui::buffers {

// Finds a marked element without fetching the elements, by asking about ever smaller cells.
class Search {
 public:
  // The first from `start` on, or else the first of all. `wanted` are bits of `mark`.
  static Search next(uint64_t elements, uint64_t start, uint8_t wanted);
  // One close to `aim`, among these rows and columns.
  static Search near(uint64_t row_length, Interval rows, Interval columns, Point aim,
                     uint8_t wanted);

  // Goes as far as the answers so far allow. Returns whether it has ended.
  bool advance(BufferCache& cache, const Layer& layer);

  std::optional<uint64_t> found() const { return found_; }
  uint8_t wanted() const { return wanted_; }

 private:
  CellsQuery query() const;
  // Shrinks the region to its best cell. Returns false if none is marked.
  bool narrow(const CellsQuery& asked, const std::vector<uint8_t>& marks);

  uint64_t row_length_ = 1;
  Interval rows_;
  Interval columns_;
  Point aim_;
  uint8_t wanted_ = 0;
  uint64_t skipped_ = 0;  // elements at the start, to search if the rest have no mark
  std::optional<uint64_t> found_;
};

}  // namespace kernelpad::gui::buffers
