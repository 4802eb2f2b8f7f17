#include <algorithm>
#include <utility>

#include "model/workspace.h"

namespace kernelpad::gui {
namespace {

std::optional<std::string> text_on_disk(const std::string& path) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    return std::nullopt;
  }
  try {
    return read_file(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<std::string> Workspace::paths_on_disk() const {
  std::vector<std::string> paths;
  for (const Document& document : documents_) {
    const bool is_new = untitled_ && (document.path == source_ || document.path == experiment_);
    if (!is_new && (document.saved || deleted_.contains(document.id))) {
      paths.push_back(document.path);
    }
  }
  return paths;
}

DiskChanges Workspace::refresh() {
  DiskChanges changes;
  // By path, since a reloaded experiment may open one source and close another.
  for (const std::string& path : paths_on_disk()) {
    const auto document = std::ranges::find(documents_, path, &Document::path);
    if (document != documents_.end()) {
      refresh(*document, changes);
    }
  }
  return changes;
}

void Workspace::refresh(Document& document, DiskChanges& changes) {
  const std::optional<std::string> on_disk = text_on_disk(document.path);
  if (on_disk == document.saved) {
    return;
  }
  std::optional<std::string> before = std::exchange(document.saved, on_disk);
  if (!on_disk) {
    deleted_[document.id] = std::move(*before);
    changes.deleted.push_back(document.path);
    return;
  }
  // Many programs save by removing a file and writing another.
  if (auto gone = deleted_.extract(document.id)) {
    before = std::move(gone.mapped());
  }
  if (*on_disk == document.bytes) {
    contested_.erase(document.id);
  } else if (before == document.bytes) {
    changes.reloaded.push_back(document.path);
    revert(document.path);
  } else if (before != on_disk) {
    changes.conflicts.push_back(document.path);
    contested_.insert(document.id);
  }
}

void Workspace::revert(const std::string& path) {
  if (const Document* document = find(path); document != nullptr && document->saved) {
    contested_.erase(document->id);
    edit(*document, *document->saved);
  }
}

Snapshot Workspace::snapshot() const {
  Snapshot snapshot{untitled_, source_, experiment_, ptx_fork_};
  for (const Document& document : documents_) {
    // A conflict that is still open must not pass for settled in the next window.
    const bool contested = contested_.contains(document.id);
    snapshot.files.push_back(
        {document.path, document.bytes, contested ? std::nullopt : document.saved});
  }
  return snapshot;
}

void Workspace::restore(const Snapshot& snapshot) {
  clear();
  untitled_ = snapshot.untitled;
  source_ = snapshot.source;
  experiment_ = snapshot.experiment;
  ptx_fork_ = snapshot.ptx_fork;
  for (const Snapshot::File& file : snapshot.files) {
    add(file.path, file.bytes, false).saved = file.saved;
  }
  read_experiment();
}

}  // namespace kernelpad::gui
