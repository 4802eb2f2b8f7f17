#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>

namespace kernelpad::gui {

// Something that is due later. It needs no frames meanwhile: the window sleeps for `seconds_left`.
class Countdown {
 public:
  void start(std::chrono::milliseconds length) { end_ = Clock::now() + length; }
  void cancel() { end_.reset(); }
  bool started() const { return end_.has_value(); }

  // Infinity if it has not been started.
  double seconds_left() const {
    if (!end_) {
      return std::numeric_limits<double>::infinity();
    }
    return std::max(std::chrono::duration<double>(*end_ - Clock::now()).count(), 0.0);
  }

  // True once, when the time is up.
  bool take_end() {
    if (seconds_left() > 0) {
      return false;
    }
    cancel();
    return true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> end_;
};

}  // namespace kernelpad::gui
