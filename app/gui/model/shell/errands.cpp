#include "model/shell/errands.h"

namespace kernelpad::gui {

Errands::Errands() : thread_([this](const std::stop_token& quit) { work(quit); }) {}

void Errands::send(std::string topic, std::function<void()> job) {
  const std::scoped_lock lock(mutex_);
  waiting_.remove_if([&](const Errand& errand) { return errand.topic == topic; });
  waiting_.push_back({std::move(topic), std::move(job)});
  sent_.notify_one();
}

void Errands::work(const std::stop_token& quit) {
  std::unique_lock lock(mutex_);
  while (sent_.wait(lock, quit, [&] { return !waiting_.empty(); })) {
    std::function<void()> job = std::move(waiting_.front().job);
    waiting_.pop_front();
    lock.unlock();
    job();
    job = {};
    lock.lock();
  }
}

}  // namespace kernelpad::gui
