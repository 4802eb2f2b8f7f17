#include "device/cpu/execute/lane_routines.h"

#include "device/cpu/execute/instruction_set.h"

namespace kernelpad::cpu {
namespace {

constexpr uint16_t lane_bit[group_lanes] = {1,   2,   4,    8,    16,   32,   64,    128,
                                            256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

template <typename T>
KERNELPAD_INLINE void spread(void* to, const Affine& value, const Geometry& geometry,
                             GroupSet groups) {
  const Affine copy = value;
  T ramp[group_lanes];
  KERNELPAD_EACH_LANE(lane) {
    ramp[lane] = static_cast<T>(copy.step_x) * static_cast<T>(lane);
  }
  for (const unsigned group : Bits{groups}) {
    T* out = static_cast<T*>(to) + group * group_lanes;
    const T start = copy.at(geometry.x[group], geometry.y[group]);
    KERNELPAD_EACH_LANE(lane) {
      out[lane] = start + ramp[lane];
    }
  }
}

template <typename T>
KERNELPAD_INLINE void blend(void* to, const void* from, const Mask& lanes) {
  for (const unsigned group : Bits{lanes.groups()}) {
    T* out = static_cast<T*>(to) + group * group_lanes;
    const T* in = static_cast<const T*>(from) + group * group_lanes;
    const uint16_t bits = lanes.group(group);
    KERNELPAD_EACH_LANE(lane) {
      const T taken = (bits & lane_bit[lane]) != 0 ? ~T{0} : T{0};
      out[lane] = (in[lane] & taken) | (out[lane] & ~taken);
    }
  }
}

template <typename T>
KERNELPAD_INLINE bool translate(std::byte** to, const void* addresses, uint64_t width,
                                const Span& span, const Mask& lanes) {
  const Span copy = span;
  uint64_t bad[group_lanes] = {};
  for (const unsigned group : Bits{lanes.groups()}) {
    auto* out = reinterpret_cast<uint64_t*>(to) + group * group_lanes;
    const T* in = static_cast<const T*>(addresses) + group * group_lanes;
    const uint16_t bits = lanes.group(group);
    KERNELPAD_EACH_LANE(lane) {
      const uint64_t offset = (in[lane] - copy.first) & width;
      // One of the first two has its top bit set just when the offset is above the last.
      const uint64_t flaws = ((offset | (copy.last - offset)) >> 63) | (offset & copy.misalignment);
      bad[lane] |= (bits & lane_bit[lane]) != 0 ? flaws : 0;
      out[lane] = reinterpret_cast<uint64_t>(copy.host) + offset;
    }
  }
  uint64_t any = 0;
  for (const uint64_t flaws : bad) {
    any |= flaws;
  }
  return any == 0;
}

template <typename T>
LaneRoutines routines_for(InstructionSet set) {
  LaneRoutines routines = {Compiled<spread<T>>::for_set(set), Compiled<blend<T>>::for_set(set)};
  if constexpr (sizeof(T) >= 4) {
    routines.translate = Compiled<translate<T>>::for_set(set);
  }
  return routines;
}

}  // namespace

std::array<LaneRoutines, 9> lane_routines(InstructionSet set) {
  std::array<LaneRoutines, 9> routines = {};
  routines[1] = routines_for<uint8_t>(set);
  routines[2] = routines_for<uint16_t>(set);
  routines[4] = routines_for<uint32_t>(set);
  routines[8] = routines_for<uint64_t>(set);
  return routines;
}

}  // namespace kernelpad::cpu
