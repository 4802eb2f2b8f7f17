#include "device/cpu/execute/barriers.h"

namespace kernelpad::cpu {

void Barriers::reset() {
  for (const unsigned id : Bits{in_use_}) {
    barriers_[id] = {};
  }
  in_use_ = 0;
}

void Barriers::arrive(unsigned id, const Wave& wave, const Arrival& arrival) {
  Barrier& barrier = barriers_[id];
  const unsigned index = wave.first_thread / wave_lanes;
  barrier.arrived[index] = barrier.arrived[index] | arrival.lanes;
  if (arrival.waits) {
    barrier.waiting[index] = barrier.waiting[index] | arrival.lanes;
  }
  barrier.expected = arrival.expected;
  barrier.votes |= arrival.votes;
  barrier.ayes += arrival.ayes;
  in_use_ |= 1 << id;
}

// A count is in whole warps, however few of a warp's threads are left.
bool Barriers::is_complete(const Barrier& barrier, const Waves& waves) {
  bool everyone = true;
  unsigned threads = 0;
  for (size_t index = 0; index < waves.size(); ++index) {
    const Mask missing = waves[index]->paths.alive() - barrier.arrived[index];
    everyone &= missing.empty();
    for (unsigned warp = 0; barrier.expected > 0 && warp < wave_warps; ++warp) {
      threads += barrier.arrived[index].warp(warp) != 0 && missing.warp(warp) == 0 ? warp_lanes : 0;
    }
  }
  return everyone || (barrier.expected > 0 && threads >= barrier.expected);
}

void Barriers::settle(const Waves& waves) {
  for (const unsigned id : Bits{in_use_}) {
    Barrier& barrier = barriers_[id];
    if (!is_complete(barrier, waves)) {
      continue;
    }
    for (size_t index = 0; index < waves.size(); ++index) {
      Wave& wave = *waves[index];
      if (barrier.votes) {
        barrier.waiting[index].for_each(
            [&](unsigned lane) { wave.meeting.result[lane] = barrier.ayes; });
      }
      wave.paths.release(PathState::at_barrier, barrier.waiting[index]);
    }
    barrier = {};
    in_use_ &= ~(1 << id);
  }
}

}  // namespace kernelpad::cpu
