#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "device/cpu/execute/mask.h"
#include "device/info.h"

namespace kernelpad::cpu {

// The least and greatest of some values.
struct Range {
  int64_t low = 0;
  int64_t high = 0;

  Range times(int64_t factor) const {
    return {std::min(low * factor, high * factor), std::max(low * factor, high * factor)};
  }
  Range operator+(Range other) const { return {low + other.low, high + other.high}; }
};

// A rectangle of places.
struct Box {
  Range x;
  Range y;

  // Of step_x * x + step_y * y. The steps must fit in 48 bits.
  Range reach(int64_t step_x, int64_t step_y) const { return x.times(step_x) + y.times(step_y); }
};

// Gives each lane of a wave a place (x, y), with each group along a row. Where a block's rows are
// whole groups, these are its rows, so that tid.x and tid.y are both affine. Otherwise there is
// one.
struct Geometry {
  std::array<int32_t, wave_groups> x = {};  // of each group's first lane
  std::array<int32_t, wave_groups> y = {};
  Box box;  // around all lanes, with a corner at (0, 0)

  Geometry(Dim3 block, unsigned first_thread, unsigned lanes);

  int32_t x_of(unsigned lane) const { return x[lane / group_lanes] + lane % group_lanes; }
  int32_t y_of(unsigned lane) const { return y[lane / group_lanes]; }

  // `lanes` must not be empty.
  Box box_around(const Mask& lanes) const;
};

}  // namespace kernelpad::cpu
