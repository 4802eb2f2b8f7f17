#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "device/call_log.h"
#include "run/execution/checker.h"
#include "run/execution/launcher.h"

namespace kernelpad {

// One plan on one device. Its buffers last as long as it does.
class Run {
 public:
  Run(Plan plan, Device& device, CallLog& log)
      : plan_(std::move(plan)), device_(device), log_(log) {}

  // Fills, launches and checks. Every Error becomes the report. `progress` hears of each stage as
  // it starts, since the client's timeout counts from there.
  Report execute(const ProgressSink& progress);

  const Plan& plan() const { return plan_; }
  Device& device() const { return device_; }

  // Whether the launches began, and left the device fit to be read. What follows needs that.
  bool has_buffers() const { return launched_ && device_.healthy(); }
  Region result(size_t buffer) const { return main_->region(buffer); }
  Region initial(size_t buffer);
  // The checks of a buffer that ran to their end.
  std::vector<Checker*> checkers(size_t buffer);

 private:
  void enter(Stage stage, const char* step);
  void prepare();
  void launch(Report& report);
  void launch_aside(const Workspace& workspace, Stage stage, std::string_view setting);
  CheckReport run_check(const PlannedCheck& check);
  Address run_again(size_t buffer);
  Address keep_copy(const Workspace& workspace, size_t buffer);
  harness::Span locate(const Input& input);

  const Plan plan_;
  Device& device_;
  CallLog& log_;
  ProgressSink progress_;
  bool launched_ = false;

  std::unique_ptr<Device> cpu_device_;
  std::optional<Harness> harness_;
  std::optional<Workspace> main_;
  std::optional<Workspace> reference_;
  std::optional<Workspace> cpu_;
  std::optional<Workspace> second_;  // after a run with the second poison
  std::optional<Workspace> unrun_;   // for initial contents that no check kept
  std::vector<std::unique_ptr<Memory>> kept_;
  std::map<size_t, Address> initial_;
  std::vector<std::unique_ptr<Checker>> checkers_;
};

}  // namespace kernelpad
