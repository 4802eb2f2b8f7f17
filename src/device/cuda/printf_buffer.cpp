#include "device/cuda/printf_buffer.h"

#include "device/cuda/printf_meter.h"

namespace kernelpad::cuda {
namespace {

// Pinned host memory.
constexpr uint64_t buffer_bytes = 256 << 20;

// A call takes whole slots. A few are left for failed assertions.
constexpr uint64_t slot_bytes = 256;
constexpr uint64_t budget_slots = 1'000'000;
static_assert(budget_slots * slot_bytes < buffer_bytes);

// A tenth of the least time that an H100 was seen to need.
constexpr std::chrono::milliseconds shortest_time_to_fill{35};

constexpr const char* warm_up_ptx =
#include "printf_warm_up.inc"
    ;

}  // namespace

PrintfBuffer::PrintfBuffer(Context& context) : context_(context) {
  context_.check(context_.driver.set_limit(CU_LIMIT_PRINTF_FIFO_SIZE, buffer_bytes),
                 "make room for printf");
}

void PrintfBuffer::warm_up() {
  const Driver& driver = context_.driver;
  CUmodule loaded = nullptr;
  // A driver with no PTX compiler can still run cubins, so failing to load is no error.
  if (std::exchange(warm_, true) ||
      !driver.load_module(&loaded, warm_up_ptx, 0, nullptr, nullptr).ok()) {
    return;
  }
  const Handle<CUmodule> module(loaded, driver.unload_module);
  CUfunction kernel = nullptr;
  Address no_text = 0;
  void* argument = &no_text;
  context_.check(driver.find_function(&kernel, loaded, "warm_up"), "set up printf");
  context_.check(driver.launch(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, &argument, nullptr),
                 "set up printf");
  context_.check(driver.synchronize(), "set up printf");
}

bool PrintfBuffer::connect_meter(CUmodule module) {
  CUdeviceptr variable = 0;
  if (!context_.driver.find_variable(&variable, nullptr, module, PrintfMeter::symbol).ok()) {
    return false;
  }
  if (overflow_.get() == nullptr) {
    create_meter();
  }
  const PrintfMeter meter{used_slots_.get(), reinterpret_cast<Address>(overflow_.get()),
                          budget_slots};
  context_.check(context_.driver.write(variable, &meter, sizeof meter), "set up printf");
  return true;
}

void PrintfBuffer::note_unmetered_launch() {
  if (!unmetered_since_) {
    unmetered_since_ = Clock::now();
  }
}

void PrintfBuffer::note_idle() {
  if (const auto start = std::exchange(unmetered_since_, std::nullopt)) {
    may_have_filled_ |= Clock::now() - *start >= shortest_time_to_fill;
  }
}

Output PrintfBuffer::take() {
  context_.driver.synchronize();
  note_idle();
  Output output = capture_.take(buffer_bytes);
  output.truncated |= std::exchange(may_have_filled_, false);
  if (overflow_.get() != nullptr) {
    output.truncated |= reset_meter();
  }
  return output;
}

void PrintfBuffer::create_meter() {
  const Driver& driver = context_.driver;
  CUdeviceptr counter = 0;
  context_.check(driver.allocate(&counter, sizeof(uint64_t)), "set up printf");
  used_slots_ = {counter, driver.free};
  void* flag = nullptr;
  context_.check(driver.allocate_pinned(&flag, sizeof(uint64_t)), "set up printf");
  overflow_ = {flag, driver.free_pinned};
  reset_meter();
}

// Returns whether a call was dropped.
bool PrintfBuffer::reset_meter() {
  context_.driver.fill_bytes(used_slots_.get(), 0, sizeof(uint64_t));
  return std::exchange(*static_cast<uint64_t*>(overflow_.get()), 0) != 0;
}

}  // namespace kernelpad::cuda
