#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace kernelpad::cpu {

// Helpers for the one thread that owns the pool. They are made when first called on.
class ThreadPool {
 public:
  // `threads` counts the owner.
  explicit ThreadPool(unsigned threads) : threads_(threads) {}
  ~ThreadPool();

  unsigned threads() const { return threads_; }

  // Each helper calls `job`, which must not throw, unless `finish` comes before it wakes.
  void start(std::function<void()> job);
  void finish();

  // Calls `work(offset, count)` for pieces that together cover `bytes`, on all threads.
  void share_bytes(uint64_t bytes, const std::function<void(uint64_t, uint64_t)>& work);

 private:
  void help();

  unsigned threads_;
  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  std::function<void()> job_;
  unsigned places_ = 0;  // how many more helpers may take up the job
  unsigned working_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> helpers_;
};

}  // namespace kernelpad::cpu
