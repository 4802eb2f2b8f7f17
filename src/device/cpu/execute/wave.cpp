#include "device/cpu/execute/wave.h"

#include <algorithm>
#include <utility>

namespace kernelpad::cpu {
namespace {

// Warp-wide instructions read whole warps.
unsigned stored_lanes(unsigned lanes) {
  return align_up(lanes, warp_lanes);
}

}  // namespace

Wave::Wave(Block& owner, const Context& launch_context, unsigned first, unsigned count)
    : block(owner),
      context(launch_context),
      code(context.code()),
      first_thread(first),
      lanes(count),
      geometry(context.launch.block, first, count),
      stack(count),
      registers_(context.program.registers),
      storage_(size_t{context.program.lane_bytes} * stored_lanes(count)),
      all_lanes_(Mask::first(count)) {
  for (Register& each : registers_) {
    each.offset *= stored_lanes(lanes);
  }
  for (const Special& special : context.program.specials) {
    set_special(special, {context.launch, context.grid_workspace});
  }
  stack.grow(context.program.kernel_frame_bytes);
  paths.start(all_lanes_);
  for (const Op& op : context.program.prologue) {
    op.run(*this, op);
  }
}

// Finds the narrowest shape that fits the lanes' values.
void Wave::set_special(const Special& special, ThreadPlace place) {
  if (special.scope != Special::Scope::thread) {
    assign(special.slot, {special.value(place)});
    return;
  }
  auto* values = overwrite<uint32_t>(special.slot);
  unsigned second_row = 0;
  for (unsigned lane = 0; lane < lanes; ++lane) {
    place.thread = first_thread + lane;
    values[lane] = special.value(place);
    second_row = geometry.y_of(lane) == 1 ? lane : second_row;
  }
  const uint32_t step_x = lanes > 1 ? values[1] - values[0] : 0;
  const uint32_t base = values[0] - step_x * geometry.x_of(0);
  const uint32_t step_y = values[second_row] - base - step_x * geometry.x_of(second_row);
  const Affine guess = {base, step_x, step_y};
  for (unsigned lane = 0; lane < lanes; ++lane) {
    if (values[lane] != static_cast<uint32_t>(guess.at(geometry.x_of(lane), geometry.y_of(lane)))) {
      return;
    }
  }
  assign(special.slot, guess);
}

void Wave::start(const ThreadPlace& place) {
  const Program& program = context.program;
  paths.start(all_lanes_);
  for (const Slot slot : program.unwritten) {
    assign(slot, program.registers[slot].value);
  }
  for (const Special& special : program.specials) {
    if (special.scope == Special::Scope::block) {
      assign(special.slot, {special.value(place)});
    }
  }
  paths.suspend(code + program.entry, PathState::ready);
  stack.reset();
  meeting.waiting = {};
  fuel_ = full_tank;
  polled_ = false;
  pause_ = Pause::idle;
}

Pause Wave::run() {
  if (std::exchange(pause_, Pause::idle) != Pause::idle) {
    paths.release(PathState::sleeping, all_lanes_);
  }
  for (const Op* op = paths.pick(); op != nullptr;) {
    op = op->run(*this, *op);
  }
  return pause_;
}

// Lanes that poll step aside, since what they wait for may be up to lanes further on. Others keep
// their place, and so meet those that left the loop before them.
const Op* Wave::rest(const Op* target) {
  fuel_ = full_tank;
  if (std::exchange(polled_, false)) {
    pause_ = Pause::polling;
    return paths.wait(target, PathState::sleeping);
  }
  pause_ = Pause::tired;
  paths.suspend(target, PathState::ready);
  return nullptr;
}

uint64_t Wave::value(Slot slot, unsigned lane) const {
  const Register& source = registers_[slot];
  if (source.shape != varying) {
    return low_bytes(source.value.at(geometry.x_of(lane), geometry.y_of(lane)), source.bytes);
  }
  switch (source.bytes) {
    case 1:
      return lanes_of<uint8_t>(source)[lane];
    case 2:
      return lanes_of<uint16_t>(source)[lane];
    case 4:
      return lanes_of<uint32_t>(source)[lane];
    default:
      return lanes_of<uint64_t>(source)[lane];
  }
}

bool Wave::needed_by_others(Slot slot) const {
  return registers_[slot].lifetime == Lifetime::pinned ||
         std::ranges::any_of(paths.parked(), [&](const Path& path) {
           return context.program.stations[path.op->station].needs(slot);
         });
}

void Wave::assign_lanes(Slot slot, const void* values) {
  const unsigned bytes = registers_[slot].bytes;
  if (lanes == 1) {
    uint64_t only = 0;
    std::memcpy(&only, values, bytes);
    assign(slot, {only});
  } else {
    context.routines[bytes].blend(open<void>(slot), values, paths.active());
  }
}

void Wave::merge(Slot slot, uint64_t base, uint64_t step_x, uint64_t step_y) {
  alignas(cache_line) std::array<uint64_t, wave_lanes> values;
  context.routines[registers_[slot].bytes].spread(values.data(), {base, step_x, step_y}, geometry,
                                                  paths.groups());
  assign_lanes(slot, values.data());
}

}  // namespace kernelpad::cpu
