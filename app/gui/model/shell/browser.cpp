#include "model/shell/browser.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include <fmt/format.h>
#include <strings.h>

#include "model/workspace.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

fs::path normal_folder(const fs::path& folder) {
  return fs::path(normal_path(folder / "file")).parent_path();
}

bool comes_before(const Browser::Entry& left, const Browser::Entry& right) {
  if (left.is_folder() != right.is_folder()) {
    return left.is_folder();
  }
  return strcasecmp(left.name.c_str(), right.name.c_str()) < 0;
}

}  // namespace

Browser::Browser(const fs::path& folder, std::string name)
    : field_(name), proposal_(std::move(name)) {
  enter(folder);
}

void Browser::enter(const fs::path& folder) {
  folder_ = normal_folder(folder);
  const std::string name = fs::path(field_).filename();
  field_ = !proposal_.empty() && can_open(name) ? name : proposal_;
  list(folder_);
  narrow("");
}

void Browser::make_folder(const std::string& name) {
  std::error_code error;
  fs::create_directories(listed_ / name, error);
  if (error) {
    problem_ = fmt::format("Cannot make {}: {}", name, error.message());
  } else {
    enter(listed_ / name);
  }
}

void Browser::type(std::string text) {
  field_ = std::move(text);
  if (const fs::path folder = normal_folder(resolve(typed_folder())); folder != listed_) {
    list(folder);
  }
  narrow(field_.substr(typed_folder().size()));
}

void Browser::complete() {
  type(field_);
  if (entries_.empty()) {
    return;
  }
  std::string common = entries_.front().name;
  for (const Entry& entry : entries_) {
    size_t size = std::ranges::mismatch(common, entry.name).in1 - common.begin();
    while (size > 0 && (common[size] & 0xC0) == 0x80) {
      --size;  // to the start of a UTF-8 character
    }
    common.resize(size);
  }
  type(typed_folder() + common);
}

void Browser::select(size_t index) {
  // A selected folder's own slash is no part of the way to it.
  if (selection_ && entries_[*selection_].is_folder()) {
    field_.pop_back();
  }
  field_ = typed_folder() + entries_[index].name;
  selection_ = index;
}

void Browser::move_selection(int steps) {
  if (!entries_.empty()) {
    const int last = static_cast<int>(entries_.size()) - 1;
    select(selection_ ? std::clamp(static_cast<int>(*selection_) + steps, 0, last) : 0);
  }
}

std::optional<fs::path> Browser::accept(bool must_exist) {
  fs::path path = resolve(field_);
  std::error_code error;
  if (fs::is_directory(path, error)) {
    field_.clear();
    enter(path);
  } else if (field_.ends_with('/') || (must_exist && !fs::exists(path, error))) {
    problem_ = fmt::format("There is no {}", short_path(path));
  } else {
    return path;
  }
  return std::nullopt;
}

fs::path Browser::resolve(const std::string& text) const {
  if (text == "~" || text.starts_with("~/")) {
    return home_folder().concat(text.substr(1));
  }
  return folder_ / text;
}

std::string Browser::typed_folder() const {
  return field_.substr(0, field_.rfind('/') + 1);
}

void Browser::list(const fs::path& folder) {
  listed_ = folder;
  all_entries_.clear();
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::error_code unreadable;
    const std::string name = entry->path().filename();
    if (entry->is_directory(unreadable)) {
      all_entries_.push_back({name + '/'});
    } else if (can_open(name) && entry->is_regular_file(unreadable)) {
      all_entries_.push_back(
          {name, entry->file_size(unreadable), entry->last_write_time(unreadable)});
    }
  }
  std::ranges::sort(all_entries_, comes_before);
  listing_problem_ =
      error ? fmt::format("Cannot list {}: {}", short_path(folder), error.message()) : "";
}

void Browser::narrow(const std::string& start) {
  entries_.clear();
  std::ranges::copy_if(all_entries_, std::back_inserter(entries_), [&](const Entry& entry) {
    return start.empty() ? !entry.name.starts_with('.') : entry.name.starts_with(start);
  });
  selection_.reset();
  problem_ = listing_problem_;
}

fs::path home_folder() {
  const char* home = std::getenv("HOME");
  return normal_folder(home != nullptr && home[0] == '/' ? home : "/");
}

std::string short_path(const fs::path& path) {
  const std::string home = home_folder();
  const std::string& whole = path.native();
  return (whole + '/').starts_with(home + '/') ? '~' + whole.substr(home.size()) : whole;
}

std::string age(fs::file_time_type time) {
  using std::chrono::minutes;
  const auto passed = std::chrono::floor<minutes>(fs::file_time_type::clock::now() - time).count();
  constexpr int hour = 60;
  constexpr int day = 24 * hour;
  if (passed < 1) {
    return "just now";
  }
  if (passed < hour) {
    return counted(passed, "minute") + " ago";
  }
  return (passed < day ? counted(passed / hour, "hour") : counted(passed / day, "day")) + " ago";
}

}  // namespace kernelpad::gui
