#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/session.h"
#include "model/result.h"
#include "model/shell/countdown.h"
#include "model/workspace.h"
#include "widgets/listing.h"

namespace kernelpad::gui {

// The window's side of the engine: what it last asked for, and what came back.
class Runner {
 public:
  // `changed` is called from other threads when `poll` has something to do.
  Runner(std::string device, std::function<void()> changed);

  void submit(Goal goal, const Workspace& workspace);
  void stop();
  // For live mode: submits once the text has changed and then rested. Call it every frame, and
  // again after `seconds_to_rerun`.
  void follow(const Workspace& workspace, bool live);
  double seconds_to_rerun() const { return pause_.seconds_left(); }
  // Whether the last request came from `follow`, so that its result must not disturb the user.
  bool unasked() const { return unasked_; }
  // Drops all that was learnt of documents that are now closed.
  void forget();

  // Call it once a frame. Returns whether there is a new result.
  bool poll();

  const std::optional<Progress>& progress() const { return progress_; }
  // A run in live mode leaves the last verdict on show, unless it takes long.
  bool shows_progress() const;
  const std::optional<Result>& result() const { return result_; }
  // Whether the text or the device has changed since the result was asked for.
  bool stale(const Workspace& workspace) const;

  // From the last source that compiled.
  const std::optional<Signature>& signature() const { return signature_; }
  const Listing& ptx() const { return ptx_; }
  const std::string& output() const { return output_; }
  // The user's files that the last request read.
  const std::vector<std::string>& files() const { return files_; }
  const std::vector<Dependency>& dependencies() const { return dependencies_; }

  // The last request's calls; and the last run's buffers, which are empty if they are gone.
  const std::vector<LoggedCall>& log() const { return log_; }
  const std::vector<BufferInfo>& buffers() const { return buffers_; }
  uint64_t buffers_revision() const { return buffers_revision_; }  // for BufferQuery::revision
  void ask(std::vector<BufferQuery> queries) { session_.ask(std::move(queries)); }
  std::vector<BufferAnswer> take_answers() { return session_.take_answers(); }

  const std::optional<DeviceList>& devices() const { return devices_; }
  // Null until the devices are listed, or if there is no such device.
  const DeviceInfo* chosen_device() const { return devices_ ? devices_->find(device_) : nullptr; }
  const std::string& device() const { return device_; }
  void set_device(std::string device) { device_ = std::move(device); }

 private:
  struct Asked {
    uint64_t revision = 0;  // the workspace's
    std::string device;

    bool operator==(const Asked&) const = default;
  };

  void accept(Outcome outcome);

  Session session_;
  std::string device_;
  std::optional<DeviceList> devices_;
  uint64_t requests_ = 0;
  Asked asked_;
  Asked answered_;
  Asked followed_;
  Countdown pause_;
  Countdown patience_;
  bool unasked_ = false;
  std::optional<Progress> progress_;
  std::optional<Result> result_;
  std::optional<Signature> signature_;
  Listing ptx_;
  std::string output_;
  std::vector<std::string> files_;
  std::vector<Dependency> dependencies_;
  std::vector<LoggedCall> log_;
  std::vector<BufferInfo> buffers_;
  uint64_t buffers_revision_ = 0;
};

// Run if the experiment has something to launch or needs mending, and else only compile.
Goal furthest_goal(const Workspace& workspace);

}  // namespace kernelpad::gui
