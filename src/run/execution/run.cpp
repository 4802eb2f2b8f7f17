#include "run/execution/run.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "device/cpu/cpu_device.h"
#include "run/execution/verdict.h"
#include "support/text.h"

namespace kernelpad {
namespace {

using Role = Workspace::Role;

bool has_check(const Plan& plan, CheckKind kind) {
  return std::ranges::find(plan.checks, kind, &PlannedCheck::kind) != plan.checks.end();
}

// The buffers whose initial contents some check needs.
std::set<size_t> buffers_to_keep(const Plan& plan) {
  std::set<size_t> kept;
  for (const PlannedCheck& check : plan.checks) {
    if (check.kind != CheckKind::printf) {
      kept.insert(check.buffer);
    }
    for (const Input& input : check.call.inputs) {
      if (input.kind == Input::Kind::before) {
        kept.insert(input.buffer);
      }
    }
  }
  std::erase_if(kept, [&](size_t buffer) { return plan.buffers[buffer].is_output(); });
  return kept;
}

void check_memory(const Plan& plan, Device& device) {
  const std::set<size_t> kept = buffers_to_keep(plan);
  const bool referenced = has_check(plan, CheckKind::against_reference);
  const bool crossed = has_check(plan, CheckKind::against_cpu);
  double total = 0;
  for (size_t index = 0; index < plan.buffers.size(); ++index) {
    const PlannedBuffer& buffer = plan.buffers[index];
    const uint64_t copies = 1 + kept.count(index) + (crossed ? 1 : 0);
    const uint64_t reference = referenced ? buffer.reference_type.value_or(buffer.type).bytes : 0;
    total += static_cast<double>(buffer.count * (copies * buffer.type.bytes + reference));
  }
  const uint64_t free = device.free_bytes();
  if (total > static_cast<double>(free)) {
    const PlannedBuffer& largest =
        *std::ranges::max_element(plan.buffers, {}, &PlannedBuffer::bytes);
    throw Error(
        fmt::format("buffer '{}' does not fit: it is {} × {} B = {}, the run needs {} of "
                    "memory in all, and the device has {} free",
                    largest.name, grouped(largest.count), largest.type.bytes,
                    byte_size(largest.bytes()),
                    byte_size(static_cast<uint64_t>(std::min(total, 0x1p63))), byte_size(free)),
        largest.where);
  }
}

// Cooperative groups trap in a grid sync unless the launch gave them the workspace in %envreg.
Finding with_likely_cause(const Plan& plan, Finding finding) {
  const bool syncs_grid = plan.modules[0].image.ptx.find("%envreg") != std::string::npos;
  if (finding.kind == FindingKind::trap && syncs_grid &&
      !std::ranges::all_of(plan.launches, &PlannedLaunch::cooperative)) {
    finding.message += "; a kernel that synchronises its grid needs cooperative = true";
  }
  return finding;
}

}  // namespace

Report Run::execute(const ProgressSink& progress) {
  progress_ = progress;
  Report report = {.launches = describe_launches(plan_.launches)};
  try {
    prepare();
    launch(report);
    if (reference_) {
      enter(Stage::reference, "Run the reference");
      launch_aside(*reference_, Stage::reference, "in the reference");
    }
    if (cpu_) {
      launch_aside(*cpu_, Stage::reference, "on the CPU device");
    }
    enter(Stage::checking, "Check");
    for (const PlannedCheck& check : plan_.checks) {
      report.checks.push_back(check.kind == CheckKind::printf ? check_output(check, report)
                                                              : run_check(check));
    }
    conclude(plan_, report);
  } catch (const Error& error) {
    record_error(report, error);
  }
  log_.start_step("");
  device_.take_output();  // so that nothing of this run reaches the next
  return report;
}

void Run::enter(Stage stage, const char* step) {
  log_.start_step(plan_.inspectable ? step : "");
  progress_({stage});
}

void Run::prepare() {
  enter(Stage::filling, "Load");
  validate_launches(main_.emplace(device_, plan_, Role::main));
  validate_launches(reference_.emplace(device_, plan_, Role::reference));
  if (!has_check(plan_, CheckKind::against_reference)) {
    reference_.reset();
  }
  if (has_check(plan_, CheckKind::against_cpu)) {
    cpu_device_ = device_.info().kind == DeviceKind::cpu ? nullptr : cpu::open();
    validate_launches(cpu_.emplace(cpu_device_ ? *cpu_device_ : device_, plan_, Role::cpu));
  }

  enter(Stage::filling, "Fill the buffers");
  check_memory(plan_, device_);
  main_->fill(harness_.emplace(device_, plan_));
  for (const size_t buffer : buffers_to_keep(plan_)) {
    initial_[buffer] = keep_copy(*main_, buffer);
  }
  for (std::optional<Workspace>* other : {&reference_, &cpu_}) {
    if (*other) {
      (*other)->copy_from(*main_, *harness_);
    }
  }
  device_.synchronize();
  device_.take_output();  // only the launches' output counts
}

void Run::launch(Report& report) {
  const auto take_output = [&] {
    Output output = device_.take_output();
    report.printf = std::move(output.text);
    report.printf_truncated = output.truncated;
  };
  enter(Stage::launching, "Launch");
  launched_ = true;
  try {
    run_launches(*main_, Stage::launching, progress_, report.launches);
  } catch (const Fault& fault) {
    take_output();
    throw Fault(with_likely_cause(plan_, fault.finding()));
  } catch (const Error&) {
    take_output();
    throw;
  }
  take_output();
}

// For launches whose times and output are not the user's result.
void Run::launch_aside(const Workspace& workspace, Stage stage, std::string_view setting) {
  std::vector<LaunchReport> unused = describe_launches(workspace.launches());
  try {
    run_launches(workspace, stage, progress_, unused);
  } catch (const Fault& fault) {
    Finding finding = fault.finding();
    finding.message = fmt::format("{}, {}", setting, finding.message);
    throw Fault(std::move(finding));
  }
}

CheckReport Run::run_check(const PlannedCheck& check) {
  const PlannedBuffer& buffer = plan_.buffers[check.buffer];
  CheckSubject subject = {.result = result(check.buffer).address,
                          .initial = buffer.is_output() ? 0 : initial(check.buffer).address,
                          .stored_stride = buffer.type.bytes,
                          .locate = [this](const Input& input) { return locate(input); },
                          .run_again = [this, &check] { return run_again(check.buffer); }};
  if (check.kind == CheckKind::against_reference) {
    subject.stored = reference_->region(check.buffer).address;
    subject.stored_stride = reference_->type_of(check.buffer).bytes;
  } else if (check.kind == CheckKind::against_cpu) {
    subject.stored = keep_copy(*cpu_, check.buffer);
  } else if (!check.literal.empty()) {
    kept_.push_back(device_.allocate(check.literal.size(), {"the expected values"}));
    subject.stored = kept_.back()->region().address;
    subject.stored_stride = check.literal.size() == buffer.type.bytes ? 0 : buffer.type.bytes;
    device_.write(subject.stored, check.literal);
  }
  auto checker = std::make_unique<Checker>(*harness_, plan_, check, std::move(subject));
  CheckReport report = checker->run();
  checkers_.push_back(std::move(checker));
  return report;
}

Address Run::run_again(size_t buffer) {
  if (!second_) {
    enter(Stage::filling, "Run again with another poison");
    second_.emplace(device_, plan_, Role::main).fill(*harness_, true);
    launch_aside(*second_, Stage::launching, "with other contents in the outputs");
    enter(Stage::checking, "Check");
  }
  return second_->region(buffer).address;
}

Address Run::keep_copy(const Workspace& workspace, size_t buffer) {
  const PlannedBuffer& planned = plan_.buffers[buffer];
  const auto element_bytes = static_cast<uint32_t>(planned.type.bytes);
  kept_.push_back(device_.allocate(planned.bytes(), {planned.name, element_bytes}));
  const Address copy = kept_.back()->region().address;
  copy_between(device_, copy, workspace.device(), workspace.region(buffer));
  return copy;
}

harness::Span Run::locate(const Input& input) {
  const PlannedBuffer& buffer = plan_.buffers[input.buffer];
  const auto count = static_cast<int64_t>(buffer.count);
  const Address after = result(input.buffer).address;
  if (input.kind == Input::Kind::after) {
    return {after, count, buffer.is_output() ? poison_of(buffer.type) : uint16_t{0},
            second_ ? second_->region(input.buffer).address : 0};
  }
  return buffer.is_output() ? harness::Span{after}
                            : harness::Span{initial(input.buffer).address, count};
}

// Filling gives the same contents every time, so what was not kept can be made again.
Region Run::initial(size_t buffer) {
  if (const auto kept = initial_.find(buffer); kept != initial_.end()) {
    return {kept->second, plan_.buffers[buffer].bytes()};
  }
  if (!unrun_) {
    Workspace workspace(device_, plan_, Role::main);
    workspace.fill(*harness_);
    unrun_.emplace(std::move(workspace));
  }
  return unrun_->region(buffer);
}

std::vector<Checker*> Run::checkers(size_t buffer) {
  std::vector<Checker*> found;
  for (const std::unique_ptr<Checker>& checker : checkers_) {
    if (checker->check().buffer == buffer) {
      found.push_back(checker.get());
    }
  }
  return found;
}

}  // namespace kernelpad
