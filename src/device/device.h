#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/finding.h"
#include "device/info.h"

// The one interface to a GPU and to the CPU device.
//
// A device belongs to one thread, `interrupt` aside, and outlives all that it hands out. Work may
// run at once or later, so any call may throw what earlier work suffered: Fault for a kernel's bug,
// and Error otherwise. Destructors never throw.
namespace kernelpad {

using Address = uint64_t;

// Code to load. At least one of `ptx` and `binary` is set.
struct Image {
  std::string name;    // the file that errors name, and findings too where the PTX has no .loc
  std::string ptx;     // for the CPU device, and for a GPU that `binary` does not fit
  std::string binary;  // a cubin or a fatbin
};

// How findings speak of a piece of memory.
struct MemoryLabel {
  std::string name;
  uint32_t element_bytes = 1;
};

struct Region {
  Address address = 0;
  uint64_t bytes = 0;
};

// Global memory, aligned to 256 bytes, with unspecified contents.
class Memory {
 public:
  virtual ~Memory() = default;
  virtual Region region() const = 0;

  // Evidence of a stray write beside this memory that raised no fault. Call it after `synchronize`.
  virtual std::optional<Finding> inspect_guards() = 0;
};

struct KernelInfo {
  std::vector<uint32_t> parameter_bytes;
  uint32_t registers = 0;  // for each thread; 0 on the CPU device
  uint32_t static_shared_bytes = 0;
  uint32_t most_threads = 1024;        // in a block, given registers and __launch_bounds__
  std::optional<Dim3> required_block;  // from .reqntid
};

class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual const KernelInfo& info() const = 0;

  // How many such blocks a cooperative launch may have.
  virtual uint64_t resident_blocks(uint32_t threads, uint32_t dynamic_shared_bytes) const = 0;
};

// Loaded code, with its variables at their initial values. Symbols are mangled names.
class Module {
 public:
  virtual ~Module() = default;

  // Lives as long as the module. Throws Error if there is none, or if the device cannot run it.
  virtual Kernel& kernel(const std::string& symbol) = 0;

  // A __device__ or __constant__ variable, which findings call by `label` from now on.
  virtual std::optional<Region> variable(const std::string& symbol, const MemoryLabel& label) = 0;
};

// Work in one stream runs in order. Null stands for the default stream, whose work waits for all
// before it, and which all later work waits for.
class Stream {
 public:
  virtual ~Stream() = default;
};

class Event {
 public:
  virtual ~Event() = default;

  // Waits for the work before the event.
  virtual void wait() = 0;

  // Waits for both events, which must have been recorded.
  virtual double milliseconds_since(Event& start) = 0;
};

struct Launch {
  Dim3 grid;
  Dim3 block;
  uint32_t dynamic_shared_bytes = 0;
  bool cooperative = false;
  std::vector<std::vector<std::byte>> arguments;  // one for each parameter, of its size
};

struct Output {
  std::string text;
  bool truncated = false;  // some may have been lost
};

class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;
  virtual uint64_t free_bytes() = 0;

  virtual std::unique_ptr<Module> load(const Image& image) = 0;
  virtual std::unique_ptr<Memory> allocate(uint64_t bytes, const MemoryLabel& label) = 0;

  // These four are in the default stream. Host memory may be reused as soon as they return.
  virtual void write(Address to, std::span<const std::byte> from) = 0;
  virtual void read(std::span<std::byte> to, Address from) = 0;
  virtual void copy(Address to, Address from, uint64_t bytes) = 0;
  // Bytes at even addresses get the pattern's low byte, and those at odd addresses its high byte.
  virtual void fill(Region region, uint16_t pattern) = 0;

  virtual std::unique_ptr<Stream> create_stream() = 0;
  virtual std::unique_ptr<Event> create_event() = 0;
  virtual void record(Event& event, Stream* stream) = 0;

  // The launch must have passed `check_launch`.
  virtual void launch(Kernel& kernel, const Launch& launch, Stream* stream) = 0;
  virtual void synchronize() = 0;

  // What kernels have printed since the last call. It works after a fault, and does not throw.
  virtual Output take_output() = 0;

  // From any thread: makes running and later launches throw Error with Status::stopped, until
  // `resume`. Returns false if only the end of the process can stop this device.
  virtual bool interrupt() = 0;
  virtual void resume() = 0;

  // False once a fault has left the device useless to this process.
  virtual bool healthy() const = 0;
};

}  // namespace kernelpad
