#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "model/shell/countdown.h"
#include "model/shell/errands.h"
#include "model/shell/journal.h"
#include "model/shell/settings.h"

namespace kernelpad::gui {

// All that outlives the window: settings, recent files and unsaved text. It writes in the
// background.
class Memory {
 public:
  // `changed` is called from another thread when `journal_problem` has news.
  Memory(std::filesystem::path config, std::filesystem::path state, std::function<void()> changed);

  const Settings& settings() const { return settings_; }
  void keep_settings(const Settings& settings);

  const RecentFiles& recent_files() const { return recent_; }
  void add_recent_file(const std::string& path);

  // Call it every frame, and again after `seconds_to_journal`.
  void keep_text(const Workspace& workspace);
  double seconds_to_journal() const { return journal_due_.seconds_left(); }
  // For when the user has chosen to leave the text unsaved.
  void drop_text();
  // Why the last snapshot could not be written, or "".
  std::string journal_problem() const;

  // Null if no window has left any text behind.
  std::shared_ptr<Journal::Abandoned> find_abandoned() const;
  // Clears that journal, but only once this window's own has its text.
  void adopt(const std::shared_ptr<Journal::Abandoned>& abandoned);

 private:
  bool write_journal(const Snapshot& snapshot);
  void set_journal_problem(const std::string& problem);

  std::filesystem::path config_;
  std::filesystem::path state_;
  std::function<void()> changed_;
  Settings settings_;
  RecentFiles recent_;
  std::optional<uint64_t> journalled_;  // the workspace's revision
  Countdown journal_due_;
  mutable std::mutex problem_mutex_;
  std::string journal_problem_;
  Journal journal_;  // only errands touch it
  Errands errands_;  // last, since they use the rest
};

}  // namespace kernelpad::gui
