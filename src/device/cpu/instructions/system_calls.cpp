#include "device/cpu/instructions/system_calls.h"

#include <algorithm>

#include <fmt/format.h>

#include "device/cpu/execute/block.h"
#include "device/cpu/execute/faults.h"
#include "device/cpu/instructions/format.h"

namespace kernelpad::cpu {
namespace {

// One lane's view of memory, through generic addresses.
class LaneMemory : public FormatSource {
 public:
  LaneMemory(Wave& wave, const Op& op, unsigned lane) : wave_(wave), op_(op), lane_(lane) {}

  uint64_t read(uint64_t address, unsigned bytes) override {
    const auto size = static_cast<uint8_t>(bytes);
    uint64_t value = 0;
    std::memcpy(&value, locate_one(wave_, op_, lane_, address, {size, size, Use::read}), bytes);
    return value;
  }

 private:
  Wave& wave_;
  const Op& op_;
  unsigned lane_;
};

const Op* run_printf(Wave& wave, const Op& op) {
  constexpr int64_t fuel_for_each_lane = 32;
  auto* results = reinterpret_cast<int32_t*>(wave.scratch.data());
  std::atomic<int64_t>& room = wave.context.output_room;
  wave.paths.active().for_each([&](unsigned lane) {
    LaneMemory memory(wave, op, lane);
    const Printed printed = print(memory, wave.value(op.in[0], lane), wave.value(op.in[1], lane));
    const int64_t bytes = std::ssize(printed.text);
    if (room.fetch_sub(bytes, std::memory_order_relaxed) >= bytes) {
      wave.block.output += printed.text;
    }
    results[lane] = printed.result;
    wave.burn(fuel_for_each_lane);
  });
  wave.assign_lanes(op.out[0], results);
  return &op + 1;
}

const Op* run_failed_assertion(Wave& wave, const Op& op) {
  const unsigned lane = wave.paths.active().lowest();
  LaneMemory memory(wave, op, lane);
  Finding finding =
      finding_at(wave, op, wave.paths.active(), FindingKind::assert,
                 fmt::format("fails assert({})", memory.string_at(wave.value(op.in[0], lane))));
  finding.where = {memory.string_at(wave.value(op.in[1], lane)),
                   static_cast<int>(wave.value(op.in[2], lane))};
  throw Fault(finding);
}

constexpr uint64_t printf_parameters[] = {8, 8};  // format, arguments
constexpr uint64_t assertion_parameters[] = {8, 8, 4, 8,
                                             8};  // text, file, line, function, sizeof(char)

constexpr SystemCall system_calls[] = {
    {"vprintf", printf_parameters, run_printf},
    {"__assertfail", assertion_parameters, run_failed_assertion},
};

}  // namespace

const SystemCall* system_call_named(std::string_view name) {
  const auto* found = std::ranges::find(system_calls, name, &SystemCall::name);
  return found == std::end(system_calls) ? nullptr : found;
}

}  // namespace kernelpad::cpu
