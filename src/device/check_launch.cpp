#include "device/check_launch.h"

#include <array>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad {
namespace {

// "64 × 32 = 2,048 threads", or "2,048 threads" in one dimension.
std::string thread_count(Dim3 block) {
  const std::string total = counted(block.volume(), "thread");
  if (block.z > 1) {
    return fmt::format("{} × {} × {} = {}", block.x, block.y, block.z, total);
  }
  return block.y > 1 ? fmt::format("{} × {} = {}", block.x, block.y, total) : total;
}

void check_axes(std::string_view what, Dim3 size, Dim3 limit) {
  const std::array sizes = {size.x, size.y, size.z};
  const std::array limits = {limit.x, limit.y, limit.z};
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    if (sizes[axis] == 0 || sizes[axis] > limits[axis]) {
      throw Error(fmt::format("the {} is {} in {}, but the device allows 1 to {}", what,
                              grouped(sizes[axis]), "xyz"[axis], grouped(limits[axis])));
    }
  }
}

// Registers go to each warp in units of 256, and warps to the four quarters of a multiprocessor.
void check_registers(const Limits& limits, const KernelInfo& kernel, uint64_t threads) {
  const uint64_t registers = (kernel.registers + 7) / 8 * 8;
  const uint64_t slots = (threads + 127) / 128 * 128;
  if (registers * slots <= limits.registers_per_block) {
    return;
  }
  std::string need = fmt::format("{} registers × {} threads = {} registers", kernel.registers,
                                 grouped(threads), grouped(kernel.registers * threads));
  if (registers != kernel.registers || slots != threads) {
    need += fmt::format(", allotted as {} × {} = {}", registers, grouped(slots),
                        grouped(registers * slots));
  }
  throw Error(fmt::format("a block needs {}, but the device has {}; use at most {} threads", need,
                          grouped(limits.registers_per_block), grouped(kernel.most_threads)));
}

void check_block(const Limits& limits, const KernelInfo& kernel, Dim3 block) {
  check_axes("block", block, limits.block);
  if (block.volume() > limits.threads_per_block) {
    throw Error(fmt::format("the block has {}, but the device allows {}", thread_count(block),
                            grouped(limits.threads_per_block)));
  }
  if (kernel.required_block && block != *kernel.required_block) {
    throw Error(fmt::format("the block has {}, but the kernel requires {}", thread_count(block),
                            thread_count(*kernel.required_block)));
  }
  if (block.volume() > kernel.most_threads) {
    check_registers(limits, kernel, block.volume());
    throw Error(fmt::format("the block has {}, but the kernel's __launch_bounds__ allow {}",
                            thread_count(block), grouped(kernel.most_threads)));
  }
}

void check_shared(const Limits& limits, const KernelInfo& kernel, uint32_t dynamic_bytes) {
  const uint64_t total = uint64_t{kernel.static_shared_bytes} + dynamic_bytes;
  if (total > limits.shared_bytes_per_block) {
    throw Error(fmt::format(
        "a block needs {} static + {} dynamic = {} bytes of shared memory, but the device has {}",
        grouped(kernel.static_shared_bytes), grouped(dynamic_bytes), grouped(total),
        grouped(limits.shared_bytes_per_block)));
  }
}

void check_arguments(const KernelInfo& kernel, const Launch& launch) {
  if (launch.arguments.size() != kernel.parameter_bytes.size()) {
    throw Error(fmt::format("the kernel takes {}, but the launch gives {}",
                            counted(kernel.parameter_bytes.size(), "argument"),
                            launch.arguments.size()));
  }
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    if (launch.arguments[index].size() != kernel.parameter_bytes[index]) {
      throw Error(fmt::format("parameter {} takes {}, but its argument has {}", index + 1,
                              counted(kernel.parameter_bytes[index], "byte"),
                              launch.arguments[index].size()));
    }
  }
}

}  // namespace

void check_launch(const DeviceInfo& device, const Kernel& kernel, const Launch& launch) {
  check_axes("grid", launch.grid, device.limits.grid);
  check_block(device.limits, kernel.info(), launch.block);
  check_shared(device.limits, kernel.info(), launch.dynamic_shared_bytes);
  check_arguments(kernel.info(), launch);
  if (launch.cooperative) {
    const uint64_t resident =
        kernel.resident_blocks(launch.block.volume(), launch.dynamic_shared_bytes);
    if (launch.grid.volume() > resident) {
      throw Error(fmt::format("the cooperative grid has {}, but only {} fit on the device at once",
                              counted(launch.grid.volume(), "block"), grouped(resident)));
    }
  }
}

}  // namespace kernelpad
