#pragma once

#include <cstdint>
#include <vector>

#include "model/buffers/tiles.h"

// What plots and histograms show, before it is drawn.
namespace kernelpad::gui::buffers {

// What one column of a plot's pixels covers.
struct PlotColumn {
  ValueRange values;
  ValueRange line;  // through the means
  uint8_t marks = 0;
};

// Joins the cells of a one-row mosaic with a line, which breaks where there is no value. Marks are
// widened by `reach` pixels to each side.
std::vector<PlotColumn> plot_columns(const Mosaic& mosaic, const Axis& x, int reach);

struct Bars {
  double first = 0;  // the value where the first starts
  double width = 1;
  bool whole = false;  // whether they count whole numbers, from `first` on
  std::vector<uint64_t> counts;
  std::vector<uint64_t> wrong_counts;
};

// Whole numbers get a bar each if there are few, since bins of any other width would comb them.
Bars bars_of(const Histogram& histogram, bool whole_numbers);
// With each 2^level bars made one.
Bars merge_bars(const Bars& bars, int level);

}  // namespace kernelpad::gui::buffers
