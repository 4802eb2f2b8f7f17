#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "engine/file_watcher.h"

namespace kernelpad::gui {

// Sleeps on a thread of its own until another program saves or deletes a file that matters.
class DiskWatch {
 public:
  // `changed` is called from that thread.
  explicit DiskWatch(std::function<void()> changed);

  // It costs little to give these the same again.
  void watch_documents(std::vector<std::string> paths);
  // The files that the last result came from, and that are not open.
  void watch_others(std::vector<Dependency> files);

  // Whether the documents' files are worth reading again.
  bool take_document_news() { return document_news_.exchange(false); }
  // Whether one of the others has changed.
  bool take_other_news() { return other_news_.exchange(false); }
  // Why nothing is watched, or "".
  const std::string& problem() const { return problem_; }

 private:
  struct Files {
    std::vector<std::string> documents;
    std::vector<Dependency> others;
  };

  void work(const std::stop_token& quit);
  bool take_new_files(Files& files);
  void start_watching(const Files& files);
  void look_at(Files& files);

  std::function<void()> changed_;
  Files last_given_;
  std::string problem_;
  std::mutex mutex_;
  std::optional<std::vector<std::string>> new_documents_;
  std::optional<std::vector<Dependency>> new_others_;
  Descriptor bell_;  // wakes the thread
  std::optional<FileWatcher> watcher_;
  std::atomic<bool> document_news_ = false;
  std::atomic<bool> other_news_ = false;
  std::jthread thread_;
};

}  // namespace kernelpad::gui
