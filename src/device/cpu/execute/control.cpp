#include "device/cpu/execute/control.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "device/cpu/execute/faults.h"
#include "support/text.h"

namespace kernelpad::cpu {
namespace {

Fault overflow(const Wave& wave, const Op& op, const Mask& lanes) {
  return Fault(finding_at(wave, op, lanes, FindingKind::stack_overflow,
                          fmt::format("overflows its stack of {}; does the recursion end?",
                                      byte_size(wave.context.program.stack_bytes))));
}

}  // namespace

const Op* run_jump(Wave& wave, const Op& op) {
  return wave.follow(op, op.targets[0]);
}

const Op* run_branch(Wave& wave, const Op& op) {
  const Register& flag = wave[op.in[0]];
  if (flag.shape == uniform) {
    return wave.follow(op, op.targets[flag.value.base & 1]);
  }
  Paths& paths = wave.paths;
  const Mask set = Mask::of_flags(wave.read<uint8_t>(op.in[0]), paths.groups());
  const auto [earlier, later] = std::minmax(op.targets[0], op.targets[1]);
  const Mask leaving = later == op.targets[1] ? paths.active() & set : paths.active() - set;
  if (leaving == paths.active()) {
    return wave.follow(op, later);
  }
  if (!leaving.empty()) {
    paths.park(wave.code + later, leaving);
  }
  return wave.follow(op, earlier);
}

const Op* run_exit(Wave& wave, const Op& /*op*/) {
  wave.paths.exit_active();
  if (!wave.meeting.waiting.empty()) {
    wave.meeting.settle(wave.paths);
  }
  return wave.paths.pick();
}

const Op* run_poll(Wave& wave, const Op& op) {
  wave.poll(true);
  return &op + 1;
}

const Op* run_call(Wave& wave, const Op& op) {
  wave.assign(op.in[0], {op.targets[0]});
  return wave.follow(op, op.targets[1]);
}

const Op* run_return(Wave& wave, const Op& op) {
  const uint64_t target = wave.value(op.in[0], wave.paths.active().lowest());
  if (wave[op.in[0]].shape != uniform) {
    const Mask returning = wave.paths.active();
    returning.for_each([&](unsigned lane) {
      if (const uint64_t own = wave.value(op.in[0], lane); own != target) {
        wave.paths.park(wave.code + own, Mask::of_lane(lane));
      }
    });
  }
  return wave.follow(op, target);
}

const Op* run_reserve(Wave& wave, const Op& op) {
  const bool all_alike = wave[stack_top_slot].shape == uniform;
  const Mask lanes = all_alike ? Mask::of_lane(wave.paths.active().lowest()) : wave.paths.active();
  Mask full;
  lanes.for_each([&](unsigned lane) {
    const uint64_t needed = wave.value(stack_top_slot, lane) - local_start + op.constant;
    if (needed > wave.context.program.stack_bytes) {
      full.add(lane);
    } else {
      wave.stack.grow(needed);
    }
  });
  if (!full.empty()) {
    throw overflow(wave, op, all_alike ? wave.paths.active() : full);
  }
  return &op + 1;
}

const Op* run_save(Wave& wave, const Op& op) {
  const Program& program = wave.context.program;
  wave.stack.saved.resize(wave.lanes);
  Mask full;
  wave.paths.active().for_each([&](unsigned lane) {
    std::vector<uint64_t>& saved = wave.stack.saved[lane];
    for (const Slot slot : program.saved[op.constant]) {
      saved.push_back(wave.value(slot, lane));
    }
    if (saved.size() * sizeof(uint32_t) > program.stack_bytes) {
      full.add(lane);
    }
  });
  if (!full.empty()) {
    throw overflow(wave, op, full);
  }
  wave.burn(program.saved[op.constant].size());
  return &op + 1;
}

const Op* run_restore(Wave& wave, const Op& op) {
  const std::vector<Slot>& slots = wave.context.program.saved[op.constant];
  auto* values = reinterpret_cast<std::byte*>(wave.scratch.data());
  for (const Slot slot : std::views::reverse(slots)) {
    const unsigned bytes = wave[slot].bytes;
    wave.paths.active().for_each([&](unsigned lane) {
      // Eight bytes whatever the size, since later lanes overwrite the excess.
      std::memcpy(values + lane * bytes, &wave.stack.saved[lane].back(), sizeof(uint64_t));
      wave.stack.saved[lane].pop_back();
    });
    wave.assign_lanes(slot, values);
  }
  return &op + 1;
}

}  // namespace kernelpad::cpu
