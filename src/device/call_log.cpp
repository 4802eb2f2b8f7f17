#include "device/call_log.h"

#include <utility>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad {
namespace {

constexpr size_t most_calls = 10'000;

class LoggedDevice final : public Device {
 public:
  LoggedDevice(std::unique_ptr<Device> device, CallLog& log)
      : device_(std::move(device)), log_(log) {}

  std::unique_ptr<Module> load(const Image& image) override {
    const Note note(log_, "load", "{} of PTX", byte_size(image.ptx.size()));
    return device_->load(image);
  }

  std::unique_ptr<Memory> allocate(uint64_t bytes, const MemoryLabel& label) override {
    const Note note(log_, "allocate", "{} bytes for {}", bytes, label.name);
    return device_->allocate(bytes, label);
  }

  void write(Address to, std::span<const std::byte> from) override {
    const Note note(log_, "write", "{} bytes to {:#x}", from.size(), to);
    device_->write(to, from);
  }

  void read(std::span<std::byte> to, Address from) override {
    const Note note(log_, "read", "{} bytes from {:#x}", to.size(), from);
    device_->read(to, from);
  }

  void copy(Address to, Address from, uint64_t bytes) override {
    const Note note(log_, "copy", "{} bytes from {:#x} to {:#x}", bytes, from, to);
    device_->copy(to, from, bytes);
  }

  void fill(Region region, uint16_t pattern) override {
    const Note note(log_, "fill", "{} bytes at {:#x} with {:#06x}", region.bytes, region.address,
                    pattern);
    device_->fill(region, pattern);
  }

  void launch(Kernel& kernel, const Launch& launch, Stream* stream) override {
    const Note note(log_, "launch", "grid ({}, {}, {}), block ({}, {}, {}), {} bytes shared",
                    launch.grid.x, launch.grid.y, launch.grid.z, launch.block.x, launch.block.y,
                    launch.block.z, launch.dynamic_shared_bytes);
    device_->launch(kernel, launch, stream);
  }

  const DeviceInfo& info() const override { return device_->info(); }
  uint64_t free_bytes() override { return device_->free_bytes(); }
  std::unique_ptr<Stream> create_stream() override { return device_->create_stream(); }
  std::unique_ptr<Event> create_event() override { return device_->create_event(); }
  void record(Event& event, Stream* stream) override { device_->record(event, stream); }
  void synchronize() override { device_->synchronize(); }
  Output take_output() override { return device_->take_output(); }
  bool interrupt() override { return device_->interrupt(); }
  void resume() override { device_->resume(); }
  bool healthy() const override { return device_->healthy(); }

 private:
  // Logs the call that its scope holds, as failed if that throws.
  class Note {
   public:
    template <typename... Values>
    Note(CallLog& log, const char* function, fmt::format_string<const Values&...> format,
         const Values&... values)
        : log_(log) {
      if (log.listening()) {
        call_ = {.function = function, .arguments = fmt::format(format, values...)};
      }
    }

    ~Note() {
      call_.ok = std::uncaught_exceptions() == exceptions_;
      call_.result = call_.ok ? "done" : "failed";
      log_.add(std::move(call_), start_);
    }

   private:
    CallLog& log_;
    LoggedCall call_;
    int exceptions_ = std::uncaught_exceptions();
    CallLog::Clock::time_point start_ = CallLog::Clock::now();
  };

  std::unique_ptr<Device> device_;
  CallLog& log_;
};

}  // namespace

void CallLog::add(LoggedCall call, Clock::time_point start) {
  if (!listening()) {
    return;
  }
  call.step = step_;
  call.ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  if (calls_.size() >= most_calls) {
    call = {.step = step_, .function = "(more calls)", .ms = call.ms};
  }
  LoggedCall* last = calls_.empty() ? nullptr : &calls_.back();
  if (last != nullptr && last->step == call.step && last->function == call.function &&
      last->arguments == call.arguments && last->result == call.result) {
    ++last->count;
    last->ms += call.ms;
  } else {
    calls_.push_back(std::move(call));
  }
}

std::vector<LoggedCall> CallLog::take() {
  return std::exchange(calls_, {});
}

std::unique_ptr<Device> with_log(std::unique_ptr<Device> device, CallLog& log) {
  return std::make_unique<LoggedDevice>(std::move(device), log);
}

}  // namespace kernelpad
