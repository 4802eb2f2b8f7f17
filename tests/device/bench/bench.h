#pragma once

#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "device/device.h"

namespace kernelpad {

// Compiles CUDA C++ as the file /kernels/test.cu, to PTX and a cubin. Throws if that fails.
Image compile_image(const std::string& source, int architecture,
                    const std::vector<std::string>& options = {});

// The Error that `action` throws. Throws if there is none.
Error error_from(const std::function<void()>& action);

template <typename... Values>
Launch launch_of(Dim3 grid, Dim3 block, const Values&... values) {
  const auto pack = [](const auto& value) {
    const auto bytes = std::as_bytes(std::span(&value, 1));
    return std::vector(bytes.begin(), bytes.end());
  };
  return {.grid = grid, .block = block, .arguments = {pack(values)...}};
}

// A fixture with a device, which owns what a test loads and allocates.
class Bench : public testing::Test {
 protected:
  void TearDown() override;

  Image compile(const std::string& source) const;
  Module& load(const Image& image);
  Module& load(const std::string& source) { return load(compile(source)); }

  // The kernel `k` of a source.
  Kernel& kernel(const std::string& source) { return load("extern \"C\" " + source).kernel("k"); }

  Memory& allocate(uint64_t count, const MemoryLabel& label);

  template <typename Value>
  Address upload(const std::vector<Value>& values) {
    const Address address = allocate(values.size(), {"data", sizeof(Value)}).region().address;
    device->write(address, std::as_bytes(std::span(values)));
    return address;
  }

  template <typename Value>
  std::vector<Value> download(Address address, size_t count) {
    std::vector<Value> values(count);
    device->read(std::as_writable_bytes(std::span(values)), address);
    return values;
  }

  // Checks, launches and waits.
  void run(Kernel& kernel, const Launch& launch);

  // The finding of a launch that must fault.
  Finding fault_from(Kernel& kernel, const Launch& launch);

  std::unique_ptr<Device> device;

 private:
  std::vector<std::unique_ptr<Module>> modules_;
  std::vector<std::unique_ptr<Memory>> memory_;
};

}  // namespace kernelpad
