#include "device/cpu/execute/geometry.h"

namespace kernelpad::cpu {

Geometry::Geometry(Dim3 block, unsigned first_thread, unsigned lanes) {
  const unsigned row = block.x % group_lanes == 0 ? block.x : UINT32_MAX;
  const bool one_row = first_thread / row == (first_thread + lanes - 1) / row;
  for (unsigned group = 0; group * group_lanes < lanes; ++group) {
    const unsigned thread = first_thread + group * group_lanes;
    x[group] = one_row ? thread - first_thread : thread % row;
    y[group] = thread / row - first_thread / row;
  }
  box = box_around(Mask::first(lanes));
}

Box Geometry::box_around(const Mask& lanes) const {
  Box around = {{INT32_MAX, 0}, {y_of(lanes.lowest()), 0}};
  for (const unsigned group : Bits{lanes.groups()}) {
    const uint16_t bits = lanes.group(group);
    around.x.low = std::min<int64_t>(around.x.low, x[group] + std::countr_zero(bits));
    around.x.high = std::max<int64_t>(around.x.high, x[group] + std::bit_width(bits) - 1);
    around.y.high = y[group];
  }
  return around;
}

}  // namespace kernelpad::cpu
