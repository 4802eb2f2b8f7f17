#include "disk_watch.h"

#include <algorithm>
#include <array>

#include <poll.h>
#include <sys/eventfd.h>

#include "engine/dependencies.h"

namespace kernelpad::gui {
namespace {

bool is_same(const Dependency& left, const Dependency& right) {
  return left.file == right.file && left.exists == right.exists && left.hash == right.hash;
}

}  // namespace

DiskWatch::DiskWatch(std::function<void()> changed)
    : changed_(std::move(changed)), bell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  try {
    watcher_.emplace(FileWatcher::Removals::count);
    thread_ = std::jthread([this](const std::stop_token& quit) { work(quit); });
  } catch (const Error& error) {
    problem_ = error.what();
  }
}

void DiskWatch::watch_documents(std::vector<std::string> paths) {
  if (paths != last_given_.documents) {
    const std::scoped_lock lock(mutex_);
    last_given_.documents = paths;
    new_documents_ = std::move(paths);
    eventfd_write(bell_.get(), 1);
  }
}

void DiskWatch::watch_others(std::vector<Dependency> files) {
  if (!std::ranges::equal(files, last_given_.others, is_same)) {
    const std::scoped_lock lock(mutex_);
    last_given_.others = files;
    new_others_ = std::move(files);
    eventfd_write(bell_.get(), 1);
  }
}

void DiskWatch::work(const std::stop_token& quit) {
  const std::stop_callback ring(quit, [&] { eventfd_write(bell_.get(), 1); });
  Files files;
  while (!quit.stop_requested()) {
    std::array<pollfd, 2> waits = {{{bell_.get(), POLLIN}, {watcher_->descriptor().get(), POLLIN}}};
    poll(waits.data(), waits.size(), -1);
    eventfd_t rings = 0;
    eventfd_read(bell_.get(), &rings);

    const bool has_new_files = take_new_files(files);
    // A new file may have changed before its watch began, and a saved link may lead elsewhere.
    if (watcher_->take_saves() || has_new_files) {
      start_watching(files);
      look_at(files);
    }
  }
}

bool DiskWatch::take_new_files(Files& files) {
  const std::scoped_lock lock(mutex_);
  const bool any = new_documents_ || new_others_;
  files.documents = std::exchange(new_documents_, std::nullopt).value_or(files.documents);
  files.others = std::exchange(new_others_, std::nullopt).value_or(files.others);
  return any;
}

void DiskWatch::start_watching(const Files& files) {
  std::vector<Dependency> all = files.others;
  for (const std::string& document : files.documents) {
    all.push_back({document});
  }
  watcher_->watch(all);
}

void DiskWatch::look_at(Files& files) {
  for (Dependency& other : files.others) {
    if (!is_current(other, {})) {
      other = observe(other.file, {});
      other_news_ = true;
    }
  }
  document_news_ = true;
  changed_();
}

}  // namespace kernelpad::gui
