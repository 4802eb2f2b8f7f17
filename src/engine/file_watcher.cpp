#include "engine/file_watcher.h"

#include <array>
#include <cstring>

#include <fmt/format.h>
#include <poll.h>
#include <sys/inotify.h>

#include "engine/compile_client.h"

namespace kernelpad {

FileWatcher::FileWatcher() : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  if (!events_) {
    throw Error(fmt::format("cannot watch files: {}", std::strerror(errno)));
  }
}

bool FileWatcher::watch(const std::vector<Dependency>& files) {
  namespace fs = std::filesystem;
  const std::set<std::string> before = std::exchange(files_, {});
  names_.clear();
  bool changed = false;
  for (const Dependency& file : files) {
    std::error_code ignored;
    for (const fs::path& path : {fs::path(file.file), fs::weakly_canonical(file.file, ignored)}) {
      const int folder = inotify_add_watch(events_.get(), path.parent_path().c_str(),
                                           IN_CLOSE_WRITE | IN_MOVED_TO);
      names_[folder].insert(path.filename());
    }
    files_.insert(file.file);
    changed = changed || (!before.contains(file.file) && !is_current(file, {}));
  }
  return changed;
}

bool FileWatcher::take_saves() {
  constexpr int burst_ms = 2;
  bool saved = false;
  pollfd wait = {events_.get(), POLLIN};
  while (poll(&wait, 1, saved ? burst_ms : 0) > 0) {
    alignas(inotify_event) std::array<char, 4096> buffer;
    const ssize_t size = read(events_.get(), buffer.data(), buffer.size());
    for (ssize_t at = 0; at < size;) {
      const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + at);
      saved = saved || (event->mask & IN_Q_OVERFLOW) != 0 ||
              (event->len > 0 && names_[event->wd].contains(event->name));
      at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    }
  }
  return saved;
}

}  // namespace kernelpad
