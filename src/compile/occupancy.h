#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compile/assembly.h"

namespace kernelpad {

// What one multiprocessor holds at once.
struct Multiprocessor {
  uint32_t threads = 0;
  uint32_t shared_bytes = 0;
};

// None for an architecture that is newer than Kernelpad.
std::optional<Multiprocessor> multiprocessor_of(int architecture);

// A resource, and how many blocks it alone would leave room for.
struct OccupancyLimit {
  std::string resource;  // "registers", "shared memory", "warp slots", "block slots", "barriers"
  uint32_t blocks = 0;
};

// How full a launch can keep one multiprocessor.
struct Occupancy {
  uint32_t blocks = 0;  // 0 if a block does not fit at all
  uint32_t warps = 0;
  uint32_t most_warps = 0;
  std::vector<OccupancyLimit> limits;  // of the resources that the kernel uses

  double fraction() const { return static_cast<double>(warps) / most_warps; }
  // The resources that leave room for no more blocks.
  std::vector<std::string> limited_by() const;
};

// None for an architecture that is not known. As in a run, the kernel may take more than 48 KiB of
// shared memory.
std::optional<Occupancy> occupancy_of(const KernelResources& kernel, int architecture,
                                      uint32_t block_threads, uint32_t dynamic_shared_bytes);

}  // namespace kernelpad
