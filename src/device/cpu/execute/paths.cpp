#include "device/cpu/execute/paths.h"

#include <utility>

namespace kernelpad::cpu {

void Paths::start(const Op* entry, const Mask& lanes) {
  halt();
  alive_ = lanes;
  add({lanes, entry, PathState::ready});
}

const Op* Paths::wait(const Op* target, PathState state) {
  add({active_, target, state});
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

void Paths::park(const Op* target, Mask lanes, PathState state) {
  add({lanes, target, state});
  activate(active_ - lanes);
}

void Paths::release(PathState state, const Mask& lanes) {
  for (size_t index = parked_.size(); index-- > 0;) {
    const Path path = parked_[index];
    const Mask released = path.lanes & lanes;
    if (path.state != state || released.empty()) {
      continue;
    }
    parked_[index].lanes = path.lanes - lanes;
    if (released == path.lanes) {
      parked_[index] = parked_.back();
      parked_.pop_back();
    }
    add({released, path.op, PathState::ready});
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
}

void Paths::add(const Path& path) {
  if (path.state == PathState::ready) {
    lowest_ready_ = std::min(lowest_ready_, path.op);
  }
  for (Path& other : parked_) {
    if (other.op == path.op && other.state == path.state) {
      other.lanes = other.lanes | path.lanes;
      return;
    }
  }
  parked_.push_back(path);
}

}  // namespace kernelpad::cpu
