#pragma once

#include <filesystem>
#include <mutex>
#include <optional>

#include "support/descriptor.h"

namespace kernelpad::compile {

// A folder in the cache that goes with its owner. The owner holds a lock on a file in it, so a
// folder whose lock is free was left by a process that was killed.
class PrivateFolder {
 public:
  // Removes the folders that killed processes left.
  PrivateFolder();
  ~PrivateFolder() { remove(); }

  // Makes the folder if it is not there. Gives nothing if that fails, or after `remove`.
  std::optional<std::filesystem::path> path();

  // From any thread.
  void remove();

 private:
  std::mutex mutex_;
  std::filesystem::path path_;
  Descriptor lock_;
  bool removed_ = false;
};

}  // namespace kernelpad::compile
