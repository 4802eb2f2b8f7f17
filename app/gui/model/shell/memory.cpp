#include "model/shell/memory.h"

#include <utility>

namespace kernelpad::gui {
namespace {

// About the most typing that a kill can lose.
constexpr std::chrono::milliseconds journal_interval(500);
constexpr const char* journals = "unsaved";

// A preference that cannot be kept is no reason to interrupt anyone.
std::function<void()> without_complaint(std::function<void()> job) {
  return [job = std::move(job)] {
    try {
      job();
    } catch (const std::runtime_error&) {
      return;
    }
  };
}

}  // namespace

Memory::Memory(std::filesystem::path config, std::filesystem::path state,
               std::function<void()> changed)
    : config_(std::move(config)),
      state_(std::move(state)),
      changed_(std::move(changed)),
      settings_(load_settings(config_)),
      recent_(load_recent_files(state_)),
      journal_(state_ / journals) {}

void Memory::keep_settings(const Settings& settings) {
  if (std::exchange(settings_, settings) != settings) {
    errands_.send("settings",
                  without_complaint([this, settings] { save_settings(config_, settings); }));
  }
}

void Memory::add_recent_file(const std::string& path) {
  put_first(recent_, path);
  errands_.send(path, without_complaint([this, path] { save_recent_file(state_, path); }));
}

void Memory::keep_text(const Workspace& workspace) {
  if (!workspace.modified()) {
    drop_text();
  } else if (journal_due_.take_end()) {
    journalled_ = workspace.revision();
    errands_.send("text", [this, snapshot = workspace.snapshot()] { write_journal(snapshot); });
  } else if (journalled_ != workspace.revision() && !journal_due_.started()) {
    journal_due_.start(journal_interval);
  }
}

void Memory::drop_text() {
  journal_due_.cancel();
  if (std::exchange(journalled_, std::nullopt)) {
    errands_.send("text", [this] {
      journal_.clear();
      set_journal_problem("");
    });
  }
}

std::string Memory::journal_problem() const {
  const std::scoped_lock lock(problem_mutex_);
  return journal_problem_;
}

std::shared_ptr<Journal::Abandoned> Memory::find_abandoned() const {
  std::optional<Journal::Abandoned> found = Journal::find_abandoned(state_ / journals);
  return found ? std::make_shared<Journal::Abandoned>(std::move(*found)) : nullptr;
}

void Memory::adopt(const std::shared_ptr<Journal::Abandoned>& abandoned) {
  journalled_ = 0;
  errands_.send("adoption", [this, abandoned] {
    if (write_journal(abandoned->snapshot)) {
      abandoned->journal.clear();
    }
  });
}

bool Memory::write_journal(const Snapshot& snapshot) {
  try {
    journal_.write(snapshot);
  } catch (const std::runtime_error& error) {
    set_journal_problem(error.what());
    return false;
  }
  set_journal_problem("");
  return true;
}

void Memory::set_journal_problem(const std::string& problem) {
  const std::scoped_lock lock(problem_mutex_);
  if (std::exchange(journal_problem_, problem) != problem) {
    changed_();
  }
}

}  // namespace kernelpad::gui
