#include "runner.h"

#include <algorithm>
#include <utility>

namespace kernelpad::gui {
namespace {

constexpr std::chrono::milliseconds typing_pause(350);
constexpr std::chrono::milliseconds long_run(1500);

}  // namespace

Runner::Runner(std::string device, std::function<void()> changed)
    : session_(std::move(changed)), device_(std::move(device)) {}

void Runner::submit(Goal goal, const Workspace& workspace) {
  asked_ = {workspace.revision(), device_};
  followed_ = asked_;
  pause_.cancel();
  unasked_ = false;
  session_.submit(
      {.goal = goal,
       .file = workspace.request_file(),
       .unsaved = workspace.texts(),
       .device = device_,
       .inspectable = true,
       .overrides = {.ptx = workspace.ptx_fork() != nullptr ? workspace.ptx_fork()->path : ""},
       .revision = ++requests_});
  progress_ = Progress{};
}

void Runner::stop() {
  pause_.cancel();
  session_.stop();
}

void Runner::follow(const Workspace& workspace, bool live) {
  const Asked now = {workspace.revision(), device_};
  if (!live) {
    pause_.cancel();
  } else if (std::exchange(followed_, now) != now) {
    pause_.start(typing_pause);
  } else if (pause_.take_end()) {
    submit(furthest_goal(workspace), workspace);
    unasked_ = true;
    patience_.start(long_run);
  }
}

void Runner::forget() {
  result_.reset();
  signature_.reset();
  ptx_ = {};
  output_ = {};
  files_.clear();
  dependencies_.clear();
  log_.clear();
  buffers_.clear();
}

bool Runner::poll() {
  if (!devices_) {
    devices_ = session_.devices();
  }
  if (const std::optional<Progress> progress = session_.progress(); progress && progress_) {
    progress_ = progress;
  }
  std::optional<Outcome> outcome = session_.take_outcome();
  if (!outcome || outcome->revision != requests_) {
    return false;
  }
  accept(std::move(*outcome));
  return true;
}

bool Runner::shows_progress() const {
  return progress_ && (!unasked_ || !result_ || patience_.seconds_left() == 0);
}

bool Runner::stale(const Workspace& workspace) const {
  return answered_.revision != workspace.revision() || answered_.device != device_;
}

void Runner::accept(Outcome outcome) {
  progress_.reset();
  answered_ = asked_;
  if (outcome.program) {
    signature_ = std::move(outcome.program->signature);
    ptx_ = Listing(std::move(outcome.program->image.ptx), Language::ptx);
  }
  if (!outcome.files.empty()) {
    dependencies_ = std::move(outcome.files);
    files_.resize(dependencies_.size());
    std::ranges::transform(dependencies_, files_.begin(), &Dependency::file);
  }
  log_ = std::move(outcome.log);
  if (outcome.goal == Goal::run) {
    buffers_ = std::move(outcome.buffers);
    buffers_revision_ = outcome.revision;
  }
  output_ = std::exchange(outcome.report.printf, {});
  result_.emplace(outcome.goal, std::move(outcome.report));
}

Goal furthest_goal(const Workspace& workspace) {
  const bool launches = workspace.root().find("launch") != nullptr;
  return launches || workspace.syntax_error() ? Goal::run : Goal::compile;
}

}  // namespace kernelpad::gui
