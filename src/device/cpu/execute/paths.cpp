#include "device/cpu/execute/paths.h"

#include <utility>

namespace kernelpad::cpu {

void Paths::start(const Mask& lanes) {
  halt();
  alive_ = lanes;
  activate(lanes);
}

const Op* Paths::wait(const Op* target, PathState state) {
  suspend(target, state);
  return pick();
}

const Op* Paths::pick() {
  const Op* chosen = std::exchange(lowest_ready_, none());
  if (chosen == none()) {
    return nullptr;
  }
  Path* picked = parked_.data();
  for (Path& path : parked_) {
    if (path.state == PathState::ready && path.op == chosen) {
      picked = &path;
    } else if (path.state == PathState::ready) {
      lowest_ready_ = std::min(lowest_ready_, path.op);
    }
  }
  activate(picked->lanes);
  *picked = parked_.back();
  parked_.pop_back();
  return chosen;
}

void Paths::park(const Op* target, const Mask& lanes) {
  add(target, lanes, PathState::ready);
  activate(active_ - lanes);
}

void Paths::release(PathState state, const Mask& lanes) {
  for (size_t index = parked_.size(); index-- > 0;) {
    Path& path = parked_[index];
    const Mask released = path.lanes & lanes;
    if (path.state != state || released.empty()) {
      continue;
    }
    const Op* op = path.op;
    if (released == path.lanes) {
      path = parked_.back();
      parked_.pop_back();
    } else {
      path.lanes = path.lanes - lanes;
    }
    add(op, released, PathState::ready);
  }
}

void Paths::exit_active() {
  alive_ = alive_ - active_;
}

void Paths::halt() {
  parked_.clear();
  lowest_ready_ = none();
}

void Paths::activate(const Mask& lanes) {
  active_ = lanes;
  groups_ = lanes.groups();
  groups_are_whole_ = groups_ == lanes.whole_groups();
}

void Paths::add(const Op* op, const Mask& lanes, PathState state) {
  if (state == PathState::ready) {
    lowest_ready_ = std::min(lowest_ready_, op);
  }
  for (Path& other : parked_) {
    if (other.op == op && other.state == state) {
      other.lanes = other.lanes | lanes;
      return;
    }
  }
  parked_.emplace_back(lanes, op, state);
}

}  // namespace kernelpad::cpu
