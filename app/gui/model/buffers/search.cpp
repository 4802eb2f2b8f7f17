#include "model/buffers/search.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

namespace kernelpad::gui::buffers {
namespace {

constexpr uint64_t cells_per_side = 128;

uint64_t ceil_div(uint64_t total, uint64_t part) {
  return (total + part - 1) / part;
}

Interval cell_of(const Interval& region, uint64_t cell, uint64_t length) {
  const uint64_t first = region.first + cell * length;
  return {first, std::min(first + length, region.end)};
}

double distance(const Interval& interval, double position) {
  return std::max({static_cast<double>(interval.first) - position,
                   position - static_cast<double>(interval.end), 0.0});
}

// Of all the layer's channels together. Nothing until this run has answered for each.
std::optional<std::vector<uint8_t>> fresh_marks(BufferCache& cache, const Layer& layer,
                                                CellsQuery query) {
  std::vector<uint8_t> marks(size_t{query.width} * query.height);
  for (const uint64_t offset : layer.offsets) {
    query.offset = offset;
    const Fetched* answer = cache.get({layer.contents, query});
    if (answer == nullptr || answer->revision != cache.revision()) {
      return std::nullopt;
    }
    std::ranges::transform(marks, std::get<Cells>(answer->what).marks, marks.begin(),
                           std::bit_or());
  }
  return marks;
}

}  // namespace

Search Search::next(uint64_t elements, uint64_t start, uint8_t wanted) {
  start %= elements;
  Search search = near(elements, {0, 1}, {start, elements}, {}, wanted);
  search.skipped_ = start;
  return search;
}

Search Search::near(uint64_t row_length, Interval rows, Interval columns, Point aim,
                    uint8_t wanted) {
  Search search;
  search.row_length_ = row_length;
  search.rows_ = rows;
  search.columns_ = columns;
  search.aim_ = aim;
  search.wanted_ = wanted;
  return search;
}

bool Search::advance(BufferCache& cache, const Layer& layer) {
  while (true) {
    const CellsQuery asked = query();
    const std::optional<std::vector<uint8_t>> marks = fresh_marks(cache, layer, asked);
    if (!marks) {
      return false;
    }
    if (!narrow(asked, *marks)) {
      if (skipped_ == 0) {
        return true;
      }
      columns_ = {0, std::exchange(skipped_, 0)};
    } else if (asked.rows_per_cell == 1 && asked.columns_per_cell == 1) {
      found_ = rows_.first * row_length_ + columns_.first;
      return true;
    }
  }
}

CellsQuery Search::query() const {
  const uint64_t rows = rows_.end - rows_.first;
  const uint64_t columns = columns_.end - columns_.first;
  const uint64_t rows_per_cell = ceil_div(rows, cells_per_side);
  const uint64_t columns_per_cell = ceil_div(columns, cells_per_side);
  return {.row_length = row_length_,
          .first_row = rows_.first,
          .first_column = columns_.first,
          .rows_per_cell = rows_per_cell,
          .columns_per_cell = columns_per_cell,
          .width = static_cast<uint32_t>(ceil_div(columns, columns_per_cell)),
          .height = static_cast<uint32_t>(ceil_div(rows, rows_per_cell))};
}

bool Search::narrow(const CellsQuery& asked, const std::vector<uint8_t>& marks) {
  const Interval all_rows = rows_;
  const Interval all_columns = columns_;
  double nearest = std::numeric_limits<double>::infinity();
  for (size_t cell = 0; cell < marks.size(); ++cell) {
    if ((marks[cell] & wanted_) == 0) {
      continue;
    }
    const Interval rows = cell_of(all_rows, cell / asked.width, asked.rows_per_cell);
    const Interval columns = cell_of(all_columns, cell % asked.width, asked.columns_per_cell);
    const double away = std::hypot(distance(columns, aim_.x), distance(rows, aim_.y));
    if (away < nearest) {
      nearest = away;
      rows_ = rows;
      columns_ = columns;
    }
  }
  return std::isfinite(nearest);
}

}  // namespace kernelpad::gui::buffers
