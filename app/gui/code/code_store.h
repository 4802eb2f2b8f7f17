#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "code/code.h"
#include "model/code/inputs.h"
#include "runner.h"

namespace kernelpad::gui {

// Code to show, which may be older than the text.
struct ShownCode {
  const Code* code = nullptr;
  bool fresh = false;
  std::string failure;  // why the text gave no newer code
};

// Keeps PTX and SASS up with the runner. The device's PTX comes with each run. All else is compiled
// here, by workers of its own, and only while it is on show and the runner rests. While there is a
// PTX fork, the code is the fork's.
class CodeStore {
 public:
  // `changed` is called from other threads when there is something new to draw.
  explicit CodeStore(std::function<void()> changed) : changed_(std::move(changed)) {}

  // Call these once a frame: the first always, and then the others for what is on show.
  void follow(const Workspace& workspace, const Runner& runner);
  ShownCode ptx(const Workspace& workspace, const Runner& runner);
  ShownCode sass(const Workspace& workspace, const Runner& runner);

  bool compiling() const { return compiling_; }
  // Whether the runner's PTX is that of the source as it is now, on this device.
  bool runner_is_current() const { return runner_edition_ == inputs_.edition(); }
  const std::vector<LaunchShape>& launches() const { return inputs_.launches(); }

  // Each is 0 until the devices have been listed.
  int architecture() const { return picked_ != 0 ? picked_ : device_architecture_; }
  int device_architecture() const { return device_architecture_; }
  // The device's own goes back to following the device.
  void pick(int architecture) { picked_ = architecture != device_architecture_ ? architecture : 0; }
  // Empty until `sass` has had an answer.
  const std::vector<int>& architectures() const { return architectures_; }

 private:
  // All that an assembly depends on.
  struct Key {
    int document = 0;  // the source, or the fork
    int architecture = 0;
    uint64_t edition = 0;

    bool operator==(const Key&) const = default;
  };

  void follow_runner(const Workspace& workspace, const Runner& runner);
  void take_answer();
  void ask(const Workspace& workspace, const Runner& runner);

  std::function<void()> changed_;
  CodeInputs inputs_;
  int main_document_ = 0;
  int device_architecture_ = 0;
  int picked_ = 0;
  std::vector<int> architectures_;

  std::string runner_ptx_;
  std::optional<Code> runner_code_;
  uint64_t runner_edition_ = 0;

  std::optional<Session> session_;  // started when it is first needed
  uint64_t requests_ = 0;
  bool compiling_ = false;
  Key wanted_;
  Key asked_;
  Key assembled_key_;
  std::optional<Code> assembled_;
  std::string failure_;  // of `asked_`
};

}  // namespace kernelpad::gui
