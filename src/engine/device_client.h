#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/worker.h"
#include "run/execution/launcher.h"

namespace kernelpad {

// The device process, replaced whenever a run costs it.
class DeviceClient {
 public:
  // A spare process has its context ready for the run after a fault.
  explicit DeviceClient(bool keep_spare) : keep_spare_(keep_spare) {}

  // Starts a process for this device, as Request::device names it, unless one is running.
  void select(const std::string& selector);

  // The selected device. Throws Error if there is none.
  DeviceInfo info(const std::stop_token& stop);

  // Each stage gets `timeout` seconds; 0 sets no limit. A lost process becomes the report.
  RunResult run(const Plan& plan, double timeout, const std::stop_token& stop,
                const ProgressSink& progress);

  // About the last run. A lost process becomes the answer's problem.
  BufferAnswer ask(const BufferQuery& query, const std::stop_token& stop);

  void dismiss();

 private:
  std::unique_ptr<Worker> start() const;
  Report abandon(const Plan& plan, Transfer cause, const Error& reason);
  void retire();

  bool keep_spare_;
  bool has_idled_ = false;  // the processes may have sat idle since an earlier run
  std::string selector_;
  std::unique_ptr<Worker> worker_;
  std::optional<DeviceInfo> info_;  // of `worker_`, once it has said
  bool has_buffers_ = false;        // in `worker_`
  std::unique_ptr<Worker> spare_;
  std::vector<std::unique_ptr<Worker>> retired_;  // killed; a GPU's can take a while to go
};

BufferAnswer buffers_gone(const BufferQuery& query);

// Asks a process of its own. Throws Error if that fails.
DeviceList list_devices(const std::stop_token& stop = {});

}  // namespace kernelpad
