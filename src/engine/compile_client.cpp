#include "engine/compile_client.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/dependencies.h"

namespace kernelpad {
namespace {

constexpr std::chrono::seconds compile_limit(120);
// A stopped compile gets this long to end by itself, which keeps the precompiled headers.
constexpr std::chrono::milliseconds stop_grace(300);
constexpr size_t cached_results = 16;

// The text of the files is left to the result's dependencies.
std::string key_of(CompileJob job) {
  if (job.goal != CompileGoal::harness) {
    job.unsaved.clear();
  }
  return encode(job);
}

// What a later hit shows: the options that the result was compiled with, but no call and no time.
void mark_as_cached(std::vector<LoggedCall>& log) {
  std::erase_if(log, [](const LoggedCall& call) { return call.function != "nvrtcCompileProgram"; });
  for (LoggedCall& call : log) {
    call.result = "not called: the last result still holds";
    call.ms = 0;
    call.count = 0;
  }
}

}  // namespace

void CompileClient::warm_up() {
  if (!worker_ || !worker_->running()) {
    worker_ = std::make_unique<Worker>(std::vector<std::string>{"compiler"});
  }
}

void CompileClient::dismiss() {
  if (worker_) {
    worker_->dismiss();
  }
}

CompileResult CompileClient::compile(const CompileJob& job, const std::stop_token& stop) {
  const std::string key = key_of(job);
  const auto current = [&](const Dependency& file) { return is_current(file, job.unsaved); };
  const auto hit = std::ranges::find_if(cache_, [&](const Entry& entry) {
    return entry.key == key && std::ranges::all_of(entry.result.dependencies, current);
  });
  if (hit != cache_.end()) {
    cache_.splice(cache_.begin(), cache_, hit);
    return hit->result;
  }
  CompileResult result = ask(job, stop);
  if (result.error.empty()) {
    cache_.push_front({key, result});
    mark_as_cached(cache_.front().result.log);
    cache_.resize(std::min(cache_.size(), cached_results));
  }
  return result;
}

CompileResult CompileClient::ask(const CompileJob& job, const std::stop_token& stop) {
  if (stop.stop_requested()) {
    throw stopped_error();
  }
  warm_up();
  const Patience patience = {Clock::now() + compile_limit, stop};
  Message reply;
  Transfer transfer = worker_->send(job, patience);
  if (transfer == Transfer::done) {
    transfer = worker_->receive(reply, patience);
  }
  if (transfer == Transfer::stopped &&
      worker_->receive(reply, {Clock::now() + stop_grace}) == Transfer::done) {
    transfer = Transfer::done;
  }
  if (transfer == Transfer::done) {
    return std::get<CompileResult>(std::move(reply));
  }
  const std::unique_ptr<Worker> lost = std::move(worker_);
  if (transfer == Transfer::stopped) {
    throw stopped_error();
  }
  throw Error(Status::compile_error,
              transfer == Transfer::late
                  ? fmt::format("the compile took more than {} s", compile_limit.count())
                  : "the compiler process " + lost->cause_of_death());
}

}  // namespace kernelpad
