#include "engine/session.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "device/cpu/cpu_device.h"
#include "engine/engine.h"

namespace kernelpad {

struct Session::State {
  explicit State(std::function<void()> notify) : changed(std::move(notify)) {}

  void serve(const std::stop_token& quit) {
    Engine engine(Lifetime::interactive);
    std::unique_lock lock(mutex);
    while (submitted.wait(lock, quit, [&] { return waiting || !queries.empty(); }) &&
           !quit.stop_requested()) {
      if (waiting) {
        serve_request(engine, lock);
      } else {
        serve_query(engine, lock, quit);
      }
    }
  }

  void serve_request(Engine& engine, std::unique_lock<std::mutex>& lock) {
    const Request request = *std::exchange(waiting, std::nullopt);
    const std::stop_token stop = latest.get_token();
    lock.unlock();
    Outcome result = engine.process(request, stop,
                                    [&](const Progress& now) { publish([&] { progress = now; }); });
    publish([&] {
      outcome = std::move(result);
      progress.reset();
    });
    lock.lock();
  }

  void serve_query(Engine& engine, std::unique_lock<std::mutex>& lock,
                   const std::stop_token& quit) {
    const BufferQuery query = queries.front();
    queries.pop_front();
    lock.unlock();
    BufferAnswer answer = engine.ask(query, quit);
    lock.lock();
    answers.push_back(std::move(answer));
    lock.unlock();
    changed();
    lock.lock();
  }

  // News of a request that has been replaced is dropped.
  void publish(const std::function<void()>& update) {
    if (const std::scoped_lock lock(mutex); !waiting) {
      update();
    }
    changed();
  }

  void survey(const std::stop_token& quit) {
    DeviceList list;
    try {
      list = list_devices(quit);
    } catch (const Error& error) {
      list = {.devices = {cpu::describe()}, .gpu_problem = error.what()};
    }
    {
      const std::scoped_lock lock(mutex);
      devices = std::move(list);
    }
    changed();
  }

  std::function<void()> changed;
  std::mutex mutex;
  std::condition_variable_any submitted;
  std::optional<Request> waiting;
  std::stop_source latest;  // stops the last request that was submitted
  std::optional<Progress> progress;
  std::optional<Outcome> outcome;
  std::deque<BufferQuery> queries;
  std::vector<BufferAnswer> answers;
  std::optional<DeviceList> devices;
  std::jthread server;
  std::jthread surveyor;
};

Session::Session(std::function<void()> changed)
    : state_(std::make_unique<State>(std::move(changed))) {
  state_->server = std::jthread([this](const std::stop_token& quit) { state_->serve(quit); });
}

Session::~Session() {
  stop();
  // The threads end while the state is whole.
  state_->surveyor = {};
  state_->server = {};
}

void Session::submit(Request request) {
  const std::scoped_lock lock(state_->mutex);
  std::exchange(state_->latest, {}).request_stop();
  state_->waiting = std::move(request);
  state_->progress = Progress();
  state_->submitted.notify_one();
}

void Session::stop() {
  const std::scoped_lock lock(state_->mutex);
  state_->latest.request_stop();
}

std::optional<Progress> Session::progress() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->progress;
}

std::optional<Outcome> Session::take_outcome() {
  const std::scoped_lock lock(state_->mutex);
  return std::exchange(state_->outcome, std::nullopt);
}

void Session::ask(std::vector<BufferQuery> queries) {
  const std::scoped_lock lock(state_->mutex);
  state_->queries.clear();
  std::ranges::move(queries, std::back_inserter(state_->queries));
  state_->submitted.notify_one();
}

std::vector<BufferAnswer> Session::take_answers() {
  const std::scoped_lock lock(state_->mutex);
  return std::exchange(state_->answers, {});
}

std::optional<DeviceList> Session::devices() const {
  const std::scoped_lock lock(state_->mutex);
  if (!state_->surveyor.joinable()) {
    state_->surveyor = std::jthread([this](const std::stop_token& quit) { state_->survey(quit); });
  }
  return state_->devices;
}

}  // namespace kernelpad
