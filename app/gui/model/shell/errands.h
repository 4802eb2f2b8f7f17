#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

namespace kernelpad::gui {

// Does jobs in order on a thread of its own, so that no frame waits for the disk. Those that are
// left are done before it goes.
class Errands {
 public:
  Errands();

  // Replaces a waiting job of the same topic. A job must not throw.
  void send(std::string topic, std::function<void()> job);

 private:
  struct Errand {
    std::string topic;
    std::function<void()> job;
  };

  void work(const std::stop_token& quit);

  std::mutex mutex_;
  std::condition_variable_any sent_;
  std::list<Errand> waiting_;
  std::jthread thread_;
};

}  // namespace kernelpad::gui
