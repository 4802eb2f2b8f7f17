#include "engine/engine.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/build.h"
#include "engine/load.h"
#include "support/text.h"

namespace kernelpad {

namespace {

// Whether the device found fault with the PTX itself, and not with the experiment.
bool refuses_code(const Report& report, const Plan& plan) {
  return report.status == Status::invalid && !report.diagnostics.empty() &&
         report.diagnostics.back().where.file == plan.modules[0].image.name;
}

}  // namespace

Engine::Engine(Lifetime lifetime)
    : lifetime_(lifetime), device_(lifetime == Lifetime::interactive) {}

// All are told first, so that they end side by side.
Engine::~Engine() {
  device_.dismiss();
  code_compiler_.dismiss();
  side_compiler_.dismiss();
}

Outcome Engine::process(const Request& request, const std::stop_token& stop,
                        const ProgressSink& progress) {
  const Clock::time_point start = Clock::now();
  Outcome outcome = {request.goal, request.revision};
  try {
    fulfil(request, stop, progress, outcome);
  } catch (const Error& error) {
    record_error(outcome.report, error);
  } catch (const std::exception& error) {
    record_error(outcome.report, Error(fmt::format("Kernelpad itself failed: {}", error.what())));
  }
  outcome.report.elapsed_ms =
      std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  return outcome;
}

void Engine::fulfil(const Request& request, const std::stop_token& stop,
                    const ProgressSink& progress, Outcome& outcome) {
  progress({Stage::compiling});
  if (!is_device_selector(request.device)) {
    throw Error(
        fmt::format("the device must be auto, cpu, gpu or gpu:N, not '{}'", request.device));
  }
  // The workers start up while the experiment is read.
  const bool needs_device = request.goal != Goal::compile || request.architecture == 0;
  if (needs_device) {
    device_.select(request.device);
  }
  code_compiler_.warm_up();
  side_compiler_.warm_up();
  const Experiment experiment = load_experiment(request, outcome.files);

  Report& report = outcome.report;
  BuildSettings settings = {code_compiler_,
                            side_compiler_,
                            request.architecture,
                            true,
                            lifetime_ != Lifetime::one_request,
                            stop};
  if (needs_device) {
    const DeviceInfo device = device_.info(stop);
    report.device_kind = device.kind;
    report.device_name = device.name;
    settings.architecture = device.architecture;
    settings.cubin = device.kind == DeviceKind::gpu;
  }
  outcome.expect = experiment.expect;
  if (request.goal == Goal::test && experiment.requires_gpu &&
      report.device_kind == DeviceKind::cpu) {
    outcome.skipped = true;
    throw Error(Status::no_device, "it requires a GPU");
  }
  const std::optional<Plan> plan = build(request, experiment, settings, outcome);
  if (!plan) {
    report.status = Status::unchecked;
    report.message = "compiled " + counted(outcome.program->signature.kernels.size(), "kernel");
    return;
  }
  run_revision_ = request.revision;
  RunResult result = device_.run(*plan, experiment.timeout, stop, progress);
  if (!settings.cubin && refuses_code(result.report, *plan)) {
    // The CPU device does without ptxas, which explains such faults as it would for a GPU.
    settings.cubin = true;
    Outcome again = {.report = {.device_name = report.device_name}};
    try {
      build(request, experiment, settings, again);
    } catch (const Error&) {
      report = std::move(again.report);
      throw;
    }
  }
  result.report.device_kind = report.device_kind;
  result.report.device_name = report.device_name;
  result.report.diagnostics.insert(result.report.diagnostics.begin(), report.diagnostics.begin(),
                                   report.diagnostics.end());
  report = std::move(result.report);
  outcome.buffers = std::move(result.buffers);
  std::ranges::move(result.log, std::back_inserter(outcome.log));
}

BufferAnswer Engine::ask(const BufferQuery& query, const std::stop_token& stop) {
  return query.revision == run_revision_ ? device_.ask(query, stop) : buffers_gone(query);
}

}  // namespace kernelpad
