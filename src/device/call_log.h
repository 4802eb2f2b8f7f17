#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "device/device.h"
#include "support/logged_call.h"

namespace kernelpad {

// The calls that a device makes. It belongs to the device's thread.
class CallLog {
 public:
  using Clock = std::chrono::steady_clock;

  // Later calls belong to this step. With no name, they are not logged.
  void start_step(std::string name) { step_ = std::move(name); }
  bool listening() const { return !step_.empty(); }

  // For a call that ends now; its `step` and `ms` are set here.
  void add(LoggedCall call, Clock::time_point start);

  std::vector<LoggedCall> take();

 private:
  std::string step_;
  std::vector<LoggedCall> calls_;
};

// Logs the calls of the Device interface itself, for a device that has no driver beneath it.
std::unique_ptr<Device> with_log(std::unique_ptr<Device> device, CallLog& log);

}  // namespace kernelpad
