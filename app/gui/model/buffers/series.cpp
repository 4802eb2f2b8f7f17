#include "model/buffers/series.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace kernelpad::gui::buffers {
namespace {

class Plotter {
 public:
  Plotter(const Axis& x, int reach)
      : x_(x), reach_(reach), columns_(static_cast<size_t>(x.pixels)) {}

  void add(const Piece& piece) {
    // One more cell at each end carries the line off the screen.
    const TileSide& side = piece.tile.x;
    const Interval visible = x_.visible();
    const uint64_t size = uint64_t{1} << side.level;
    const uint64_t first =
        std::max(visible.first - std::min(visible.first, size), piece.place.x.first);
    const uint64_t end = std::min(visible.end + size, piece.place.x.end());
    for (uint64_t start = first - first % size; start < end; start += size) {
      const size_t cell = (start - side.first) >> side.level;
      const auto from = static_cast<double>(std::max(start, piece.place.x.first));
      const auto to = static_cast<double>(std::min(start + size, piece.place.x.end()));
      add_cell(x_.pixel(from), x_.pixel(to), piece.channel(0)[cell], piece.marks(cell));
    }
  }

  std::vector<PlotColumn> take() { return std::move(columns_); }

 private:
  // Calls `change` with each column on screen from one pixel to another, and its left edge.
  void each_column(double left, double right, const auto& change) {
    const auto count = static_cast<double>(columns_.size());
    const auto end = static_cast<size_t>(std::clamp(std::floor(right) + 1, 0.0, count));
    for (auto index = static_cast<size_t>(std::clamp(left, 0.0, count)); index < end; ++index) {
      change(columns_[index], static_cast<double>(index));
    }
  }

  void add_cell(double left, double right, const Cell& cell, uint8_t marks) {
    const Point middle = {(left + right) / 2, cell.mean};
    if ((marks & any_fault) != 0) {
      each_column(std::min(left, middle.x - reach_), std::max(right - 1, middle.x + reach_),
                  [&](PlotColumn& column, double) { column.marks |= marks & any_fault; });
    }
    if (std::isnan(cell.mean)) {
      last_.reset();
      return;
    }
    const bool varied = cell.least < cell.most;
    each_column(varied ? left : middle.x, varied ? right : middle.x,
                [&](PlotColumn& column, double) {
                  column.values.include(cell.least, cell.most);
                  column.line.include(cell.mean, cell.mean);
                });
    if (last_ && middle.x > last_->x) {
      add_line(*last_, middle);
    }
    last_ = middle;
  }

  void add_line(Point from, Point to) {
    const auto height = [&](double pixel) {
      return std::lerp(from.y, to.y, std::clamp((pixel - from.x) / (to.x - from.x), 0.0, 1.0));
    };
    each_column(from.x, to.x, [&](PlotColumn& column, double edge) {
      const auto [low, high] = std::minmax({height(edge), height(edge + 1)});
      column.values.include(low, high);
      column.line.include(low, high);
    });
  }

  Axis x_;
  int reach_;
  std::vector<PlotColumn> columns_;
  std::optional<Point> last_;
};

Bars regroup(const Bars& bars, size_t count, const auto& new_place) {
  Bars result = {bars.first, bars.width, bars.whole, std::vector<uint64_t>(count),
                 std::vector<uint64_t>(count)};
  for (size_t bar = 0; bar < bars.counts.size(); ++bar) {
    const size_t place = std::min<size_t>(new_place(bar), count - 1);
    result.counts[place] += bars.counts[bar];
    result.wrong_counts[place] += bars.wrong_counts[bar];
  }
  return result;
}

}  // namespace

std::vector<PlotColumn> plot_columns(const Mosaic& mosaic, const Axis& x, int reach) {
  Plotter plotter(x, reach);
  for (const Piece& piece : mosaic.pieces) {
    plotter.add(piece);
  }
  return plotter.take();
}

Bars bars_of(const Histogram& histogram, bool whole_numbers) {
  const Cell& values = histogram.values;
  const auto bins = static_cast<double>(histogram.counts.size());
  const double width = values.most / bins - values.least / bins;
  Bars bars = {values.least, width, false, histogram.counts, histogram.wrong_counts};
  if (width > 0 && (!whole_numbers || width >= 1)) {
    return bars;
  }
  // A bin narrower than 1 holds at most the whole number that is nearest to its middle.
  bars = regroup(bars, static_cast<size_t>(values.most - values.least) + 1,
                 [&](size_t bin) { return std::lround((static_cast<double>(bin) + 0.5) * width); });
  bars.width = 1;
  bars.whole = true;
  return bars;
}

Bars merge_bars(const Bars& bars, int level) {
  Bars merged = regroup(bars, ((bars.counts.size() - 1) >> level) + 1,
                        [&](size_t bar) { return bar >> level; });
  merged.width = std::ldexp(bars.width, level);
  return merged;
}

}  // namespace kernelpad::gui::buffers
