#include "device/cuda/cuda_device.h"

#include <atomic>

#include "device/cuda/gpu_kernel.h"
#include "device/cuda/gpu_module.h"
#include "device/cuda/guarded_memory.h"
#include "device/cuda/pages.h"
#include "support/text.h"

namespace kernelpad::cuda {
namespace {

class GpuStream final : public Stream {
 public:
  explicit GpuStream(Context& context) {
    CUstream stream = nullptr;
    context.check(context.driver.create_stream(&stream, CU_STREAM_DEFAULT), "create a stream");
    stream_ = {stream, context.driver.destroy_stream};
  }

  static CUstream of(Stream* stream) {
    return stream != nullptr ? static_cast<GpuStream*>(stream)->stream_.get() : nullptr;
  }

 private:
  Handle<CUstream> stream_;
};

class GpuEvent final : public Event {
 public:
  explicit GpuEvent(Context& context) : context_(context) {
    CUevent event = nullptr;
    context.check(context.driver.create_event(&event, CU_EVENT_DEFAULT), "create an event");
    event_ = {event, context.driver.destroy_event};
  }

  static CUevent of(Event& event) { return static_cast<GpuEvent&>(event).event_.get(); }

  void wait() override {
    context_.check(context_.driver.wait_for_event(event_.get()), "wait for an event");
  }

  double milliseconds_since(Event& start) override {
    start.wait();
    wait();
    float milliseconds = 0;
    context_.check(context_.driver.elapsed_time(&milliseconds, of(start), event_.get()),
                   "measure the time between two events");
    return milliseconds;
  }

 private:
  Context& context_;
  Handle<CUevent> event_;
};

class GpuDevice final : public Device {
 public:
  GpuDevice(int index, CallLog* log) : context_(load_driver(log), index) {}

  // Output that nobody took must not reach the real standard output.
  ~GpuDevice() override { driver_.synchronize(); }

  const DeviceInfo& info() const override { return context_.gpu.info; }
  uint64_t free_bytes() override { return cuda::free_bytes(context_); }

  std::unique_ptr<Module> load(const Image& image) override {
    return load_module(context_, output_, image);
  }

  std::unique_ptr<Memory> allocate(uint64_t bytes, const MemoryLabel& label) override {
    return allocator_.allocate(bytes, label);
  }

  void write(Address to, std::span<const std::byte> from) override {
    context_.check(driver_.write(to, from.data(), from.size()),
                   "write {} bytes to the GPU at {:#x}", from.size(), to);
  }

  void read(std::span<std::byte> to, Address from) override {
    context_.check(driver_.read(to.data(), from, to.size()), "read {} bytes from the GPU at {:#x}",
                   to.size(), from);
  }

  void copy(Address to, Address from, uint64_t bytes) override {
    context_.check(driver_.copy(to, from, bytes), "copy {} bytes on the GPU from {:#x} to {:#x}",
                   bytes, from, to);
  }

  void fill(Region region, uint16_t pattern) override {
    const auto check = [&](Result result) {
      context_.check(result, "fill {} bytes on the GPU at {:#x}", region.bytes, region.address);
    };
    Address start = region.address;
    Address end = region.address + region.bytes;
    if (start < end && start % 2 != 0) {
      check(driver_.fill_bytes(start++, pattern >> 8, 1));
    }
    if (start < end && end % 2 != 0) {
      check(driver_.fill_bytes(--end, pattern & 0xff, 1));
    }
    if (start < end) {
      check(driver_.fill_pairs(start, pattern, (end - start) / 2));
    }
  }

  std::unique_ptr<Stream> create_stream() override { return std::make_unique<GpuStream>(context_); }
  std::unique_ptr<Event> create_event() override { return std::make_unique<GpuEvent>(context_); }

  void record(Event& event, Stream* stream) override {
    context_.check(driver_.record_event(GpuEvent::of(event), GpuStream::of(stream)),
                   "record an event");
  }

  void launch(Kernel& kernel, const Launch& launch, Stream* stream) override {
    if (interrupted_) {
      throw Error(Status::stopped, "the run was stopped");
    }
    auto& gpu_kernel = static_cast<GpuKernel&>(kernel);
    if (gpu_kernel.prints_unmetered()) {
      output_.note_unmetered_launch();
    }
    gpu_kernel.launch(launch, GpuStream::of(stream));
  }

  void synchronize() override {
    context_.check(driver_.synchronize(), "wait for the GPU");
    output_.note_idle();
  }

  Output take_output() override { return output_.take(); }

  // The driver has no way to stop a running kernel.
  bool interrupt() override {
    interrupted_ = true;
    return false;
  }

  void resume() override { interrupted_ = false; }
  bool healthy() const override { return context_.healthy(); }

 private:
  Context context_;
  const Driver& driver_ = context_.driver;
  PrintfBuffer output_{context_};
  Allocator allocator_{context_};
  std::atomic<bool> interrupted_ = false;
};

}  // namespace

std::unique_ptr<Device> open(int index, CallLog* log) {
  return std::make_unique<GpuDevice>(index, log);
}

}  // namespace kernelpad::cuda
