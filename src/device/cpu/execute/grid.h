#pragma once

#include <atomic>
#include <string>

#include "device/cpu/execute/context.h"
#include "device/cpu/host/thread_pool.h"

namespace kernelpad::cpu {

// As on a large GPU of compute capability 9.0, so that grids sized for one can wait for each other.
uint64_t resident_block_limit(uint32_t threads, uint64_t shared_bytes);

// Runs a launch to its end, and appends what it printed to `output`, in the order of its blocks.
// Throws the Fault of the lowest block that had one, or else Error if `stop` was set.
void run_grid(Context& context, ThreadPool& pool, const std::atomic<bool>& stop,
              std::string& output);

}  // namespace kernelpad::cpu
