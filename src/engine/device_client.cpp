#include "engine/device_client.h"

#include <algorithm>

#include <fmt/format.h>

namespace kernelpad {
namespace {

constexpr std::chrono::seconds start_limit(120);
constexpr std::chrono::seconds query_limit(120);
// How long the CPU device gets to answer a Cancel with the output so far.
constexpr std::chrono::seconds cancel_grace(1);

DeviceOffer receive_offer(Worker& worker, const std::stop_token& stop) {
  Message message;
  switch (worker.receive(message, {Clock::now() + start_limit, stop})) {
    case Transfer::done:
      return std::get<DeviceOffer>(std::move(message));
    case Transfer::stopped:
      throw stopped_error();
    case Transfer::late:
      throw Error(Status::no_device,
                  fmt::format("the driver did not answer within {} s", start_limit.count()));
    default:
      throw Error(Status::no_device, "the device process " + worker.cause_of_death());
  }
}

// Loading and filling are not the user's to time, so a short timeout leaves them enough.
double seconds_for(Stage stage, double timeout) {
  return stage == Stage::filling && timeout > 0 ? std::max(timeout, 10.0) : timeout;
}

Clock::time_point deadline_after(double seconds) {
  if (seconds <= 0 || seconds > 1e9) {
    return Clock::time_point::max();
  }
  return Clock::now() + std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(seconds));
}

Error timeout_error(std::optional<Stage> stage, double timeout) {
  if (!stage) {
    return {Status::no_device,
            fmt::format("the device did not start within {} s", start_limit.count())};
  }
  constexpr std::array work = {"", "filling the buffers", "the launches", "the reference",
                               "the checks"};
  return {Status::timeout,
          fmt::format("{} took more than {} s; look for an endless loop, or raise 'timeout'",
                      work.at(static_cast<size_t>(*stage)), seconds_for(*stage, timeout))};
}

}  // namespace

std::unique_ptr<Worker> DeviceClient::start() const {
  return std::make_unique<Worker>(std::vector<std::string>{"device", selector_});
}

void DeviceClient::select(const std::string& selector) {
  std::erase_if(retired_, [](const auto& worker) { return !worker->running(); });
  if (selector_ != selector) {
    selector_ = selector;
    dismiss();
  }
  if (worker_ && !worker_->running()) {
    retire();
  }
  if (!worker_) {
    worker_ = spare_ && spare_->running() ? std::move(spare_) : start();
    spare_.reset();
  }
}

DeviceInfo DeviceClient::info(const std::stop_token& stop) {
  try {
    if (!info_) {
      const DeviceOffer offer = receive_offer(*worker_, stop);
      if (!offer.chosen) {
        throw Error(Status::no_device, offer.problem);
      }
      info_ = offer.chosen;
    }
  } catch (const Error& error) {
    if (error.status() != Status::stopped) {
      retire();
    }
    throw;
  }
  return *info_;
}

RunResult DeviceClient::run(const Plan& plan, double timeout, const std::stop_token& stop,
                            const ProgressSink& progress) {
  if (stop.stop_requested()) {
    throw stopped_error();
  }
  Patience patience = {Clock::now() + start_limit, stop};
  std::optional<Stage> stage;
  Message message;
  Transfer transfer = worker_->send(plan, patience);
  while (transfer == Transfer::done &&
         (transfer = worker_->receive(message, patience)) == Transfer::done) {
    if (auto* result = std::get_if<RunResult>(&message)) {
      has_idled_ = true;
      if (keep_spare_ && !spare_) {
        spare_ = start();
      }
      has_buffers_ = !result->buffers.empty();
      if (!result->healthy) {
        retire();
      }
      return std::move(*result);
    }
    const Progress& now = std::get<Progress>(message);
    if (std::exchange(stage, now.stage) != now.stage) {
      patience.deadline = deadline_after(seconds_for(now.stage, timeout));
    }
    progress(now);
  }
  // A process that was killed while it was idle can take a while to look dead.
  if (transfer == Transfer::closed && !stage && std::exchange(has_idled_, false)) {
    dismiss();
    select(selector_);
    info(stop);
    return run(plan, timeout, stop, progress);
  }
  if (transfer == Transfer::closed) {
    return {abandon(plan, transfer,
                    {Status::fault, "the device process " + worker_->cause_of_death()})};
  }
  return {abandon(plan, transfer,
                  transfer == Transfer::late ? timeout_error(stage, timeout) : stopped_error())};
}

// Ends a run early, keeping what the device can still tell of it.
Report DeviceClient::abandon(const Plan& plan, Transfer cause, const Error& reason) {
  const bool prints = std::ranges::any_of(plan.modules, [](const PlannedModule& module) {
    return module.image.ptx.empty() || module.image.ptx.find("vprintf") != std::string::npos;
  });
  Report report = {.launches = describe_launches(plan.launches), .printf_truncated = prints};
  const Patience grace = {Clock::now() + cancel_grace};
  if (cause != Transfer::closed && info_->kind == DeviceKind::cpu &&
      worker_->send(Cancel{}, grace) == Transfer::done) {
    for (Message message; worker_->receive(message, grace) == Transfer::done;) {
      if (auto* result = std::get_if<RunResult>(&message)) {
        report = std::move(result->report);
        break;
      }
    }
  }
  retire();
  // Where the device was stopped, it says where the kernel was, if it knows.
  const bool placed = report.status == Status::stopped && !report.diagnostics.empty();
  const Location where = placed ? report.diagnostics.back().where : Location();
  report.diagnostics.clear();
  record_error(report, Error(reason.status(), reason.what(), where));
  return report;
}

BufferAnswer DeviceClient::ask(const BufferQuery& query, const std::stop_token& stop) {
  const Patience patience = {Clock::now() + query_limit, stop};
  Message reply;
  if (has_buffers_ && worker_->send(query, patience) == Transfer::done &&
      worker_->receive(reply, patience) == Transfer::done) {
    return std::get<BufferAnswer>(std::move(reply));
  }
  if (has_buffers_) {
    retire();
  }
  return buffers_gone(query);
}

void DeviceClient::retire() {
  has_buffers_ = false;
  info_.reset();
  if (worker_) {
    worker_->kill();
    retired_.push_back(std::move(worker_));
  }
}

void DeviceClient::dismiss() {
  retire();
  worker_ = std::move(spare_);
  retire();
}

BufferAnswer buffers_gone(const BufferQuery& query) {
  return {query.id, "that run's buffers are gone; run it again"};
}

DeviceList list_devices(const std::stop_token& stop) {
  Worker worker({"device", "none"});
  return receive_offer(worker, stop).list;
}

}  // namespace kernelpad
