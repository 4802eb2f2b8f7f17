#include "runner.h"

#include <algorithm>
#include <utility>

namespace kernelpad::gui {

Runner::Runner(std::string device, std::function<void()> changed)
    : session_(std::move(changed)), device_(std::move(device)) {}

void Runner::submit(Goal goal, const Workspace& workspace) {
  asked_ = {workspace.revision(), device_};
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

void Runner::forget() {
  result_.reset();
  signature_.reset();
  ptx_ = {};
  output_ = {};
  files_.clear();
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

bool Runner::stale(const Workspace& workspace) const {
  return answered_.revision != workspace.revision() || answered_.device != device_;
}

bool Runner::ptx_stale(const Workspace& workspace) const {
  return std::ranges::any_of(workspace.documents(), [&](const Document& document) {
    return &document != workspace.experiment() && document.revision > ptx_revision_;
  });
}

void Runner::accept(Outcome outcome) {
  progress_.reset();
  answered_ = asked_;
  if (outcome.program) {
    signature_ = std::move(outcome.program->signature);
    ptx_ = Listing(std::move(outcome.program->image.ptx), Language::ptx);
    ptx_revision_ = asked_.revision;
  }
  if (!outcome.files.empty()) {
    files_.clear();
  }
  for (const Dependency& dependency : outcome.files) {
    files_.push_back(dependency.file);
  }
  if (outcome.goal == Goal::run || log_.empty()) {
    log_ = std::move(outcome.log);
  }
  if (outcome.goal == Goal::run) {
    buffers_ = std::move(outcome.buffers);
    buffers_revision_ = outcome.revision;
  }
  output_ = Listing(std::exchange(outcome.report.printf, {}), Language::plain);
  result_.emplace(outcome.goal, std::move(outcome.report));
}

}  // namespace kernelpad::gui
