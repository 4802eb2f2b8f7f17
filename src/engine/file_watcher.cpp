#include "engine/file_watcher.h"

#include <array>
#include <cstring>

#include <fmt/format.h>
#include <poll.h>
#include <sys/inotify.h>

#include "engine/dependencies.h"

namespace kernelpad {

namespace fs = std::filesystem;

FileWatcher::FileWatcher(Removals removals)
    : removals_(removals), events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  if (!events_) {
    throw Error(fmt::format("cannot watch files: {}", std::strerror(errno)));
  }
}

bool FileWatcher::watch(const std::vector<Dependency>& files) {
  const std::set<std::string> before = std::exchange(files_, {});
  names_.clear();
  bool changed = false;
  for (const Dependency& file : files) {
    add(file.file);
    files_.insert(file.file);
    changed = changed || (!before.contains(file.file) && !is_current(file, {}));
  }
  return changed;
}

void FileWatcher::add(const std::string& file) {
  const uint32_t wanted = IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE |
                          (removals_ == Removals::count ? IN_DELETE | IN_MOVED_FROM : 0);
  std::error_code ignored;
  for (fs::path path : {fs::path(file), fs::weakly_canonical(file, ignored)}) {
    // For a file whose folder is yet to be made, it waits for that folder.
    while (path.has_relative_path() && !fs::is_directory(path.parent_path(), ignored)) {
      path = path.parent_path();
    }
    names_[inotify_add_watch(events_.get(), path.parent_path().c_str(), wanted)].insert(
        path.filename());
  }
}

bool FileWatcher::enter_folder(const std::string& name) {
  bool has_file = false;
  for (const std::string& file : files_) {
    if (file.find("/" + name + "/") != std::string::npos) {
      add(file);
      has_file = has_file || observe(file, {}).exists;
    }
  }
  return has_file;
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
      if (event->len == 0 || !names_[event->wd].contains(event->name)) {
        saved |= (event->mask & IN_Q_OVERFLOW) != 0;
      } else if ((event->mask & IN_ISDIR) != 0) {
        saved |= enter_folder(event->name);
      } else {
        saved |= (event->mask & IN_CREATE) == 0;  // a new file counts once it is written
      }
      at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    }
  }
  return saved;
}

}  // namespace kernelpad
