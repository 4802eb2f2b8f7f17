#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "device/cpu/execute/wave.h"

namespace kernelpad::cpu {

using Waves = std::vector<std::unique_ptr<Wave>>;

// A block's barriers. Threads that have exited count as arrived.
class Barriers {
 public:
  static constexpr unsigned count = 16;

  struct Arrival {
    Mask lanes;
    uint32_t expected = 0;  // threads; 0 for the whole block
    bool waits = true;
    bool votes = false;  // for bar.red, whose lanes collect the number of ayes from their Meeting
    uint32_t ayes = 0;
  };

  void reset();
  void arrive(unsigned id, const Wave& wave, const Arrival& arrival);

  // Releases the threads at each barrier that is complete.
  void settle(const Waves& waves);

 private:
  static constexpr unsigned most_waves = 1024 / wave_lanes;

  struct Barrier {
    std::array<Mask, most_waves> arrived;
    std::array<Mask, most_waves> waiting;
    uint32_t expected = 0;
    uint32_t ayes = 0;
    bool votes = false;
  };

  static bool is_complete(const Barrier& barrier, const Waves& waves);

  std::array<Barrier, count> barriers_;
  uint16_t in_use_ = 0;
};

}  // namespace kernelpad::cpu
