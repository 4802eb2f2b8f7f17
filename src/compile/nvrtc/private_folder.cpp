#include "compile/nvrtc/private_folder.h"

#include <cstdlib>

#include <fcntl.h>
#include <sys/file.h>

#include "support/files.h"

namespace kernelpad::compile {
namespace {

namespace fs = std::filesystem;

// Its own lock is held to make a folder in it and to sweep it, so that a sweep never finds a new
// folder that is not yet locked.
fs::path parent_folder() {
  return cache_folder() / "precompiled";
}

// The lock lasts as long as the descriptor, which is empty on failure.
Descriptor lock_folder(const fs::path& folder, int flags = 0) {
  Descriptor file(open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  return file && flock(file.get(), LOCK_EX | flags) == 0 ? std::move(file) : Descriptor();
}

}  // namespace

PrivateFolder::PrivateFolder() {
  const Descriptor parent_lock = lock_folder(parent_folder(), LOCK_NB);
  if (!parent_lock) {
    return;
  }
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent_folder(), error)) {
    if (const Descriptor abandoned = lock_folder(entry.path(), LOCK_NB)) {
      fs::remove_all(entry.path(), error);
    }
  }
}

std::optional<fs::path> PrivateFolder::path() {
  const std::lock_guard guard(mutex_);
  if (removed_) {
    return std::nullopt;
  }
  std::error_code error;
  if (fs::exists(path_, error)) {
    return path_;
  }
  fs::create_directories(parent_folder(), error);
  const Descriptor parent_lock = lock_folder(parent_folder());
  std::string name = parent_folder() / "XXXXXX";
  if (!parent_lock || mkdtemp(name.data()) == nullptr) {
    return std::nullopt;
  }
  path_ = name;
  lock_ = lock_folder(path_);
  return path_;
}

void PrivateFolder::remove() {
  const std::lock_guard guard(mutex_);
  removed_ = true;
  if (!path_.empty()) {
    std::error_code error;
    fs::remove_all(path_, error);
  }
}

}  // namespace kernelpad::compile
