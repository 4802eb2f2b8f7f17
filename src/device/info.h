#pragma once

#include <cstdint>
#include <string>

namespace kernelpad {

struct Dim3 {
  uint32_t x = 1;
  uint32_t y = 1;
  uint32_t z = 1;

  uint64_t volume() const { return uint64_t{x} * y * z; }
  bool operator==(const Dim3&) const = default;
};

// What a launch may ask of a device. The defaults are those of compute capability 9.0.
struct Limits {
  Dim3 grid = {2147483647, 65535, 65535};
  Dim3 block = {1024, 1024, 64};
  uint32_t threads_per_block = 1024;
  uint32_t registers_per_block = 65536;
  uint32_t shared_bytes_per_block = 232448;  // static and dynamic together
};

enum class DeviceKind { cpu, gpu };

struct DeviceInfo {
  DeviceKind kind = DeviceKind::cpu;
  int index = 0;  // the N of gpu:N
  std::string name;
  int architecture = 90;  // 10 × major + minor compute capability
  uint32_t multiprocessors = 1;
  uint64_t memory_bytes = 0;
  Limits limits;

  // As --device spells it.
  std::string selector() const {
    return kind == DeviceKind::cpu ? "cpu" : "gpu:" + std::to_string(index);
  }
};

}  // namespace kernelpad
