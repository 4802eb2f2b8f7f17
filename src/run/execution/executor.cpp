#include "run/execution/executor.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "device/cpu/cpu_device.h"
#include "run/execution/checker.h"
#include "run/execution/explain.h"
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

class Run {
 public:
  Run(const Plan& plan, Device& device, const ProgressSink& progress, Report& report)
      : plan_(plan),
        device_(device),
        progress_(progress),
        report_(report),
        main_(device, plan, Role::main),
        harness_(device, plan) {}

  void all() {
    prepare();
    launch();
    if (reference_) {
      launch_aside(*reference_, Stage::reference, "in the reference");
    }
    if (cpu_) {
      launch_aside(*cpu_, Stage::reference, "on the CPU device");
    }
    progress_({Stage::checking});
    for (const PlannedCheck& check : plan_.checks) {
      report_.checks.push_back(check.kind == CheckKind::printf ? check_output(check, report_)
                                                               : run_check(check));
    }
    conclude(plan_, report_);
  }

 private:
  void prepare() {
    validate_launches(main_);
    if (has_check(plan_, CheckKind::against_reference)) {
      validate_launches(reference_.emplace(device_, plan_, Role::reference));
    }
    if (has_check(plan_, CheckKind::against_cpu)) {
      cpu_device_ = device_.info().kind == DeviceKind::cpu ? nullptr : cpu::open();
      validate_launches(cpu_.emplace(cpu_device_ ? *cpu_device_ : device_, plan_, Role::cpu));
    }
    check_memory(plan_, device_);
    main_.fill(harness_);
    for (const size_t buffer : buffers_to_keep(plan_)) {
      initial_[buffer] = copy_of(main_, buffer);
    }
    for (std::optional<Workspace>* other : {&reference_, &cpu_}) {
      if (*other) {
        (*other)->copy_from(main_, harness_);
      }
    }
    device_.synchronize();
    device_.take_output();  // only the launches' output counts
  }

  void launch() {
    const auto take_output = [&] {
      Output output = device_.take_output();
      report_.printf = std::move(output.text);
      report_.printf_truncated = output.truncated;
    };
    try {
      run_launches(main_, Stage::launching, progress_, report_.launches);
    } catch (const Error&) {
      take_output();
      throw;
    }
    take_output();
  }

  // Launches whose times and output are not the user's result.
  void launch_aside(const Workspace& workspace, Stage stage, std::string_view setting) {
    std::vector<LaunchReport> unused = describe_launches(workspace.launches());
    try {
      run_launches(workspace, stage, progress_, unused);
    } catch (const Fault& fault) {
      Finding finding = fault.finding();
      finding.message = fmt::format("{}, {}", setting, finding.message);
      throw Fault(std::move(finding));
    }
  }

  std::unique_ptr<Memory> copy_of(const Workspace& workspace, size_t buffer) {
    const PlannedBuffer& planned = plan_.buffers[buffer];
    std::unique_ptr<Memory> copy = device_.allocate(
        planned.bytes(), {planned.name, static_cast<uint32_t>(planned.type.bytes)});
    copy_between(device_, copy->region().address, workspace.device(), workspace.region(buffer));
    return copy;
  }

  Address initial_of(size_t buffer) const {
    const auto found = initial_.find(buffer);
    return found == initial_.end() ? 0 : found->second->region().address;
  }

  harness::Span locate(const Input& input) const {
    const PlannedBuffer& buffer = plan_.buffers[input.buffer];
    const auto count = static_cast<int64_t>(buffer.count);
    if (input.kind == Input::Kind::after) {
      return {main_.region(input.buffer).address, count,
              buffer.is_output() ? poison_of(buffer.type) : uint16_t{0}};
    }
    return buffer.is_output() ? harness::Span{main_.region(input.buffer).address}
                              : harness::Span{initial_of(input.buffer), count};
  }

  Address run_again(size_t buffer) {
    if (!second_) {
      progress_({Stage::filling});
      second_.emplace(device_, plan_, Role::main).fill(harness_, true);
      launch_aside(*second_, Stage::launching, "with other contents in the outputs");
      progress_({Stage::checking});
    }
    return second_->region(buffer).address;
  }

  CheckReport run_check(const PlannedCheck& check) {
    const PlannedBuffer& buffer = plan_.buffers[check.buffer];
    CheckSubject subject = {.result = main_.region(check.buffer).address,
                            .initial = initial_of(check.buffer),
                            .stored_stride = buffer.type.bytes,
                            .locate = [this](const Input& input) { return locate(input); },
                            .run_again = [&] { return run_again(check.buffer); }};
    std::unique_ptr<Memory> expected;
    if (check.kind == CheckKind::against_reference) {
      subject.stored = reference_->region(check.buffer).address;
      subject.stored_stride = reference_->type_of(check.buffer).bytes;
    } else if (check.kind == CheckKind::against_cpu) {
      expected = copy_of(*cpu_, check.buffer);
    } else if (!check.literal.empty()) {
      expected = device_.allocate(check.literal.size(), {"the expected values"});
      device_.write(expected->region().address, check.literal);
      subject.stored_stride = check.literal.size() == buffer.type.bytes ? 0 : buffer.type.bytes;
    }
    if (expected) {
      subject.stored = expected->region().address;
    }
    return check_buffer(harness_, plan_, check, subject);
  }

  const Plan& plan_;
  Device& device_;
  const ProgressSink& progress_;
  Report& report_;
  std::unique_ptr<Device> cpu_device_;
  Workspace main_;
  Harness harness_;
  std::map<size_t, std::unique_ptr<Memory>> initial_;
  std::optional<Workspace> reference_;
  std::optional<Workspace> cpu_;
  std::optional<Workspace> second_;
};

}  // namespace

Report execute(const Plan& plan, Device& device, const ProgressSink& progress) {
  Report report = {.launches = describe_launches(plan.launches)};
  try {
    progress({Stage::filling});
    Run(plan, device, progress, report).all();
  } catch (const Error& error) {
    record_error(report, error);
  }
  device.take_output();  // so that nothing of this run reaches the next
  return report;
}

}  // namespace kernelpad
