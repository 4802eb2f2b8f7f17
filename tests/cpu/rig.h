#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "device/cpu/cpu_device.h"

namespace kernelpad::cpu {

enum class Build { optimised, debug };

// PTX for CUDA source, whose file is /test/kernel.cu.
std::string compiled(const std::string& source, Build build = Build::optimised);

// A module with the kernel k(out), whose body starts on line 5 with `out` loaded into %out, and
// may use %p0 to %p7, and %h, %r and %d with the same numbers for 16, 32 and 64 bits.
std::string ptx_kernel(const std::string& body);

// Those that this processor has.
std::vector<InstructionSet> instruction_sets();

template <typename T>
struct Buffer {
  Device* device;
  std::unique_ptr<Memory> memory;

  Address address() const { return memory->region().address; }

  std::vector<T> values() const {
    std::vector<T> all(memory->region().bytes / sizeof(T));
    device->read(std::as_writable_bytes(std::span(all)), address());
    return all;
  }
};

// A CPU device with one module.
class Rig {
 public:
  explicit Rig(const std::string& ptx, const Options& options = {})
      : device(open(options)), module(device->load({.name = "test.ptx", .ptx = ptx})) {}

  template <typename T>
  Buffer<T> buffer(const std::string& name, const std::vector<T>& values) {
    Buffer<T> made = {device.get(), device->allocate(values.size() * sizeof(T), {name, sizeof(T)})};
    device->write(made.address(), std::as_bytes(std::span(values)));
    return made;
  }

  template <typename T>
  Buffer<T> zeros(const std::string& name, size_t count) {
    return buffer(name, std::vector<T>(count));
  }

  template <typename... Arguments>
  void run(const std::string& kernel, Launch launch, const Arguments&... arguments) {
    launch.arguments = {bytes_of(arguments)...};
    device->launch(module->kernel(kernel), launch, nullptr);
  }

  // What a kernel that takes one buffer leaves in it.
  template <typename T = int>
  std::vector<T> result(const std::string& kernel, const Launch& launch, size_t count) {
    const Buffer<T> out = zeros<T>("out", count);
    run(kernel, launch, out);
    return out.values();
  }

  template <typename... Arguments>
  Finding fault(const std::string& kernel, const Launch& launch, const Arguments&... arguments) {
    try {
      run(kernel, launch, arguments...);
    } catch (const Fault& thrown) {
      return thrown.finding();
    }
    ADD_FAILURE() << kernel << " did not fault";
    return {};
  }

  std::unique_ptr<Device> device;
  std::unique_ptr<Module> module;

 private:
  template <typename T>
  static std::vector<std::byte> bytes_of(const T& value) {
    if constexpr (requires { value.address(); }) {
      return bytes_of(value.address());
    } else {
      const auto bytes = std::as_bytes(std::span(&value, 1));
      return {bytes.begin(), bytes.end()};
    }
  }
};

// {of(0), of(1), ...}
template <typename Function>
auto table(int count, Function of) {
  std::vector<decltype(of(0))> values;
  values.reserve(count);
  for (int index = 0; index < count; ++index) {
    values.push_back(of(index));
  }
  return values;
}

// For tests that must hold for optimised and -G code alike.
class EachBuild : public testing::TestWithParam<Build> {
 protected:
  static Rig rig_for(const std::string& source, const Options& options = {}) {
    return Rig(compiled(source, GetParam()), options);
  }
};

}  // namespace kernelpad::cpu
