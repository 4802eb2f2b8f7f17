#include "code/code_store.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace kernelpad::gui {
namespace {

int architecture_of_device(const Runner& runner) {
  if (!runner.devices()) {
    return 0;
  }
  const DeviceInfo* chosen = runner.chosen_device();
  return (chosen != nullptr ? *chosen : runner.devices()->devices.front()).architecture;
}

// These can also end a request after its source has compiled.
bool may_lack_code(Status status) {
  return status == Status::compile_error || status == Status::invalid ||
         status == Status::no_device || status == Status::stopped;
}

}  // namespace

void CodeStore::follow(const Workspace& workspace, const Runner& runner) {
  device_architecture_ = architecture_of_device(runner);
  inputs_.follow(workspace, runner.dependencies(), device_architecture_);
  const Document& main = workspace.main_document();
  const Document* fork = workspace.ptx_fork();
  wanted_ = fork != nullptr ? Key{fork->id, architecture(), fork->revision}
                            : Key{main.id, architecture(), inputs_.edition()};
  const bool other_file = std::exchange(main_document_, main.id) != main.id;
  if (other_file) {
    assembled_.reset();
  }
  if (compiling_ && (other_file || runner.progress())) {
    session_->stop();
    compiling_ = false;
    asked_ = {};
  }
  take_answer();
  follow_runner(workspace, runner);
}

ShownCode CodeStore::ptx(const Workspace& workspace, const Runner& runner) {
  const bool runner_has_it = workspace.ptx_fork() == nullptr && picked_ == 0;
  const bool assembled_has_it = assembled_ && assembled_key_ == wanted_;
  if (runner_has_it && !assembled_has_it) {
    return {runner_code_ ? &*runner_code_ : nullptr, runner_is_current()};
  }
  ShownCode shown = sass(workspace, runner);
  if (shown.code == nullptr && runner_code_) {
    shown.code = &*runner_code_;
  }
  return shown;
}

ShownCode CodeStore::sass(const Workspace& workspace, const Runner& runner) {
  ask(workspace, runner);
  return {assembled_ ? &*assembled_ : nullptr, assembled_ && assembled_key_ == wanted_,
          asked_ == wanted_ ? failure_ : ""};
}

void CodeStore::follow_runner(const Workspace& workspace, const Runner& runner) {
  const std::string& ptx = runner.ptx().lines.text();
  const bool is_new =
      ptx != runner_ptx_ || runner.signature().has_value() != runner_code_.has_value();
  if (is_new) {
    runner_ptx_ = ptx;
    runner_edition_ = 0;
    runner_code_.reset();
  }
  if (!runner.signature()) {
    return;
  }
  const bool answers_this_text = !runner.progress() && runner.result() && !runner.stale(workspace);
  const bool confirmed =
      answers_this_text && (is_new || !may_lack_code(runner.result()->report.status));
  // A parameter can change its name while the PTX stays the same.
  if (is_new || (confirmed && !runner_is_current())) {
    runner_code_.emplace(Program{{workspace.main_document().path, ptx}, *runner.signature()},
                         runner.files());
  }
  if (confirmed) {
    runner_edition_ = inputs_.edition();
  }
}

void CodeStore::take_answer() {
  const std::optional<Outcome> outcome = compiling_ ? session_->take_outcome() : std::nullopt;
  if (!outcome || outcome->revision != requests_) {
    return;
  }
  compiling_ = false;
  if (!outcome->program) {
    failure_ = outcome->report.message;
    return;
  }
  std::vector<std::string> files;
  std::ranges::transform(outcome->files, std::back_inserter(files), &Dependency::file);
  assembled_.emplace(*outcome->program, files);
  assembled_key_ = asked_;
  architectures_ = assembled_->assembly().architectures;
}

// Text that the runner has not compiled either is left until it has.
void CodeStore::ask(const Workspace& workspace, const Runner& runner) {
  const bool only_edited =
      asked_.document == wanted_.document && asked_.architecture == wanted_.architecture;
  if (asked_ == wanted_ || wanted_.architecture == 0 || runner.progress() ||
      (only_edited && runner.stale(workspace))) {
    return;
  }
  if (!session_) {
    session_.emplace(changed_);
  }
  const Document* fork = workspace.ptx_fork();
  session_->submit({.goal = Goal::compile,
                    .file = fork != nullptr ? fork->path : workspace.request_file(),
                    .unsaved = workspace.texts(),
                    .architecture = wanted_.architecture,
                    .assembly = true,
                    .revision = ++requests_});
  asked_ = wanted_;
  compiling_ = true;
  failure_.clear();
}

}  // namespace kernelpad::gui
