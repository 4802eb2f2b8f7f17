#include "device/cpu/execute/block.h"

#include <algorithm>
#include <cwchar>

#include "device/cpu/execute/faults.h"

namespace kernelpad::cpu {
namespace {

uint32_t array_bytes(const Context& context, size_t slot) {
  return slot == dynamic_shared_slot ? context.launch.dynamic_shared_bytes
                                     : context.program.shared[slot].bytes;
}

size_t total_shared_bytes(const Context& context) {
  size_t total = 0;
  for (size_t slot = 0; slot < context.program.shared.size(); ++slot) {
    total += align_up(array_bytes(context, slot), cache_line);
  }
  return total;
}

}  // namespace

Block::Block(const Context& context)
    : context_(context), shared_bytes_(total_shared_bytes(context)), shared_(shared_bytes_) {
  std::byte* next = shared_.data();
  for (size_t slot = 0; slot < context.program.shared.size(); ++slot) {
    shared_arrays_.emplace_back(next, array_bytes(context, slot));
    next += align_up(array_bytes(context, slot), cache_line);
  }
  const unsigned threads = context.launch.block.volume();
  for (unsigned first = 0; first < threads; first += wave_lanes) {
    waves_.push_back(
        std::make_unique<Wave>(*this, context, first, std::min(wave_lanes, threads - first)));
  }
}

void Block::start(uint64_t index) {
  index_ = index;
  place_ = coordinates(index, context_.launch.grid);
  barriers.reset();
  output.clear();
  fault.reset();
  // The C library's fill for 32-bit values uses the widest vectors there are.
  std::wmemset(reinterpret_cast<wchar_t*>(shared_.data()), static_cast<wchar_t>(poison),
               shared_bytes_ / sizeof(wchar_t));
  for (const auto& wave : waves_) {
    wave->start({context_.launch, context_.grid_workspace, place_});
  }
}

Pause Block::run() {
  Pause pause = Pause::idle;
  do {
    for (const auto& wave : waves_) {
      pause = std::max(pause, run_wave(*wave));
    }
    barriers.settle(waves_);
  } while (pause == Pause::idle &&
           std::ranges::any_of(waves_, [](const auto& wave) { return wave->paths.has_ready(); }));

  const bool stuck = pause == Pause::idle && std::ranges::any_of(waves_, [](const auto& wave) {
                       return !wave->paths.converged();
                     });
  if (stuck && !fault) {
    fault = deadlock(waves_);
  }
  return pause;
}

Pause Block::run_wave(Wave& wave) {
  try {
    return wave.run();
  } catch (const Fault& thrown) {
    wave.paths.halt();
    if (!fault) {
      fault = thrown.finding();
    } else {
      add_if_alike(*fault, thrown.finding());
    }
    return Pause::idle;
  }
}

}  // namespace kernelpad::cpu
