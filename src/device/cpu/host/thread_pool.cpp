#include "device/cpu/host/thread_pool.h"

#include <algorithm>
#include <atomic>

namespace kernelpad::cpu {

ThreadPool::~ThreadPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  started_.notify_all();
}

void ThreadPool::start(std::function<void()> job) {
  while (helpers_.size() + 1 < threads_) {
    helpers_.emplace_back([this] { help(); });
  }
  const std::scoped_lock lock(mutex_);
  job_ = std::move(job);
  places_ = helpers_.size();
  started_.notify_all();
}

void ThreadPool::finish() {
  std::unique_lock lock(mutex_);
  places_ = 0;
  finished_.wait(lock, [this] { return working_ == 0; });
}

void ThreadPool::share_bytes(uint64_t bytes, const std::function<void(uint64_t, uint64_t)>& work) {
  constexpr uint64_t piece = 4 << 20;
  std::atomic<uint64_t> next = 0;
  const auto take_pieces = [&] {
    for (uint64_t offset = next.fetch_add(piece); offset < bytes; offset = next.fetch_add(piece)) {
      work(offset, std::min(piece, bytes - offset));
    }
  };
  if (bytes > piece) {
    start(take_pieces);
  }
  take_pieces();
  finish();
}

void ThreadPool::help() {
  std::unique_lock lock(mutex_);
  while (true) {
    started_.wait(lock, [this] { return closing_ || places_ > 0; });
    if (closing_) {
      return;
    }
    --places_;
    ++working_;
    lock.unlock();
    job_();
    lock.lock();
    --working_;
    finished_.notify_one();
  }
}

}  // namespace kernelpad::cpu
