#include "device/cpu/execute/meeting.h"

namespace kernelpad::cpu {

void Meeting::settle(Paths& paths) {
  Mask released;
  for (unsigned warp = 0; warp < wave_warps; ++warp) {
    const unsigned first = warp * warp_lanes;
    for (uint32_t unseen = waiting.warp(warp); unseen != 0;) {
      const unsigned leader = first + std::countr_zero(unseen);
      uint32_t alike = 0;
      for (const unsigned lane : Bits{unseen}) {
        const bool same = members[first + lane] == members[leader] &&
                          collective[first + lane] == collective[leader];
        alike |= static_cast<uint32_t>(same) << lane;
      }
      unseen &= ~alike;
      if ((members[leader] & paths.alive().warp(warp) & ~alike) == 0) {
        collective[leader]({{&in[0][first], &in[1][first]}, &result[first], &flag[first]}, alike);
        released = released | Mask::of_warp(warp, alike);
      }
    }
  }
  waiting = waiting - released;
  paths.release(PathState::meeting, released);
}

}  // namespace kernelpad::cpu
