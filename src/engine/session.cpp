#include "engine/session.h"

#include <condition_variable>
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
    while (submitted.wait(lock, quit, [&] { return waiting.has_value(); }) &&
           !quit.stop_requested()) {
      const Request request = *std::exchange(waiting, std::nullopt);
      const std::stop_token stop = latest.get_token();
      lock.unlock();
      Outcome result = engine.process(
          request, stop, [&](const Progress& now) { publish([&] { progress = now; }); });
      publish([&] {
        outcome = std::move(result);
        progress.reset();
      });
      lock.lock();
    }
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

void Session::ask(std::vector<BufferQuery>) {}

std::vector<BufferAnswer> Session::take_answers() {
  return {};
}

std::optional<DeviceList> Session::devices() const {
  const std::scoped_lock lock(state_->mutex);
  if (!state_->surveyor.joinable()) {
    state_->surveyor = std::jthread([this](const std::stop_token& quit) { state_->survey(quit); });
  }
  return state_->devices;
}

}  // namespace kernelpad
