#pragma once

#include <filesystem>
#include <optional>

#include "model/workspace.h"
#include "support/descriptor.h"

namespace kernelpad::gui {

// One window's unsaved text, in a folder that is locked for as long as this lives. A folder that
// nobody has locked was left by a window that did not close in order. It stays until `clear`.
class Journal {
 public:
  // Touches the disk only once there is something to write.
  explicit Journal(std::filesystem::path parent) : parent_(std::move(parent)) {}

  // Throws Error, and then the last snapshot is still there.
  void write(const Snapshot& snapshot);
  void clear();

  struct Abandoned;
  // The latest journal under `parent` that no window holds and that can be read.
  static std::optional<Abandoned> find_abandoned(const std::filesystem::path& parent);

 private:
  bool lock(const std::filesystem::path& folder);

  std::filesystem::path parent_;
  std::filesystem::path folder_;
  Descriptor lock_;
};

struct Journal::Abandoned {
  Journal journal;  // locked, so that no other window offers it meanwhile
  Snapshot snapshot;
  std::filesystem::file_time_type written;
};

}  // namespace kernelpad::gui
