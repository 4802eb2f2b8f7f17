#include "device/cpu/cpu_device.h"

#include <chrono>
#include <cstring>
#include <utility>

#include "device/check_launch.h"
#include "device/cpu/alignment.h"
#include "device/cpu/cpu_module.h"
#include "device/cpu/execute/grid.h"
#include "device/cpu/host/machine.h"

namespace kernelpad::cpu {
namespace {

// Between two calls of `take_output`.
constexpr int64_t most_output_bytes = 128 << 20;

struct CpuEvent : Event {
  std::chrono::steady_clock::time_point time;

  void wait() override {}
  double milliseconds_since(Event& start) override {
    return std::chrono::duration<double, std::milli>(time - static_cast<CpuEvent&>(start).time)
        .count();
  }
};

void fill_bytes(std::byte* to, uint64_t bytes, uint16_t pattern) {
  alignas(cache_line) std::array<uint16_t, 2048> page;
  page.fill(reinterpret_cast<uintptr_t>(to) % 2 == 0 ? pattern : std::rotl(pattern, 8));
  for (uint64_t done = 0; done < bytes; done += sizeof(page)) {
    std::memcpy(to + done, page.data(), std::min<uint64_t>(sizeof(page), bytes - done));
  }
}

std::vector<std::byte> packed_arguments(const Program& program, const Launch& launch) {
  std::vector<std::byte> packed(program.parameter_bytes);
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    std::ranges::copy(launch.arguments[index], packed.begin() + program.parameter_offsets[index]);
  }
  return packed;
}

class CpuDevice : public Device {
 public:
  explicit CpuDevice(const Options& options)
      : options_(options), info_(describe()), pool_(options.threads) {}

  const DeviceInfo& info() const override { return info_; }
  uint64_t free_bytes() override { return memory_.free_bytes(); }

  std::unique_ptr<Module> load(const Image& image) override {
    return std::make_unique<CpuModule>(image, memory_, options_);
  }

  std::unique_ptr<Memory> allocate(uint64_t bytes, const MemoryLabel& label) override {
    return memory_.allocate(bytes, label);
  }

  void write(Address to, std::span<const std::byte> from) override {
    copy_bytes(memory_.host_pointer({to, from.size()}), from.data(), from.size());
  }

  void read(std::span<std::byte> to, Address from) override {
    copy_bytes(to.data(), memory_.host_pointer({from, to.size()}), to.size());
  }

  void copy(Address to, Address from, uint64_t bytes) override {
    copy_bytes(memory_.host_pointer({to, bytes}), memory_.host_pointer({from, bytes}), bytes);
  }

  void fill(Region region, uint16_t pattern) override {
    std::byte* start = memory_.host_pointer(region);
    pool_.share_bytes(region.bytes, [&](uint64_t offset, uint64_t count) {
      fill_bytes(start + offset, count, pattern);
    });
  }

  std::unique_ptr<Stream> create_stream() override { return std::make_unique<Stream>(); }
  std::unique_ptr<Event> create_event() override { return std::make_unique<CpuEvent>(); }

  void record(Event& event, Stream* /*stream*/) override {
    static_cast<CpuEvent&>(event).time = std::chrono::steady_clock::now();
  }

  void launch(Kernel& kernel, const Launch& launch, Stream* /*stream*/) override {
    check_launch(info_, kernel, launch);  // the executor's arrays are sized by these limits
    const Program& program = static_cast<CpuKernel&>(kernel).program();
    constexpr uint64_t workspace_bytes = 64;
    const auto workspace =
        launch.cooperative ? memory_.allocate(workspace_bytes, {"the grid's barrier"}) : nullptr;
    Context context = {.program = program,
                       .launch = launch,
                       .memory = memory_,
                       .routines = lane_routines(*options_.instruction_set),
                       .observer = options_.observer,
                       .grid_workspace = workspace ? workspace->region().address : 0,
                       .output_room = output_room_,
                       .parameters = packed_arguments(program, launch)};
    run_grid(context, pool_, stop_, output_);
  }

  void synchronize() override {}

  Output take_output() override {
    return {std::exchange(output_, {}), output_room_.exchange(most_output_bytes) < 0};
  }

  bool interrupt() override {
    stop_ = true;
    return true;
  }

  void resume() override { stop_ = false; }
  bool healthy() const override { return true; }

 private:
  void copy_bytes(std::byte* to, const std::byte* from, uint64_t bytes) {
    if (to < from + bytes && from < to + bytes) {
      std::memmove(to, from, bytes);
      return;
    }
    pool_.share_bytes(bytes, [&](uint64_t offset, uint64_t count) {
      std::memcpy(to + offset, from + offset, count);
    });
  }

  Options options_;
  DeviceInfo info_;
  GlobalMemory memory_;
  ThreadPool pool_;
  std::string output_;
  std::atomic<int64_t> output_room_ = most_output_bytes;
  std::atomic<bool> stop_ = false;
};

}  // namespace

DeviceInfo describe() {
  return {.kind = DeviceKind::cpu,
          .name = "CPU: " + processor_name(),
          .multiprocessors = core_count(),
          .memory_bytes = total_memory()};
}

std::unique_ptr<Device> open(const Options& options) {
  Options settled = options;
  settled.instruction_set = options.instruction_set.value_or(best_instruction_set());
  if (*settled.instruction_set > best_instruction_set()) {
    throw Error(Status::no_device,
                "this processor lacks the vector instructions that were asked for");
  }
  if (options.observer != nullptr) {
    settled.threads = 1;
  } else if (options.threads == 0) {
    settled.threads = core_count();
  }
  return std::make_unique<CpuDevice>(settled);
}

}  // namespace kernelpad::cpu
