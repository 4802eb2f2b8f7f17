#include "model/shell/journal.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <functional>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;

// After this line come fields, each as "SIZE\nBYTES\n", so that any byte can be in one and a person
// can still get the text out.
constexpr std::string_view first_line = "kernelpad unsaved text, format 1\n";
constexpr const char* file_name = "journal";

std::string encode(const Snapshot& snapshot) {
  std::string bytes(first_line);
  const auto add = [&](std::string_view field) {
    bytes.append(std::to_string(field.size())).append("\n").append(field).append("\n");
  };
  add(snapshot.untitled ? "untitled" : "named");
  add(snapshot.source);
  add(snapshot.experiment);
  add(snapshot.ptx_fork);
  for (const Snapshot::File& file : snapshot.files) {
    add(file.path);
    add(file.bytes);
    add(file.saved ? "saved as" : "not saved");
    add(file.saved.value_or(""));
  }
  add("");
  return bytes;
}

std::string take_field(std::string_view& rest) {
  size_t size = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), size);
  rest.remove_prefix(end - rest.data());
  if (error != std::errc() || rest.size() < 2 || size > rest.size() - 2) {
    throw Error("the journal is damaged");
  }
  std::string field(rest.substr(1, size));
  rest.remove_prefix(size + 2);
  return field;
}

Snapshot decode(std::string_view rest) {
  if (!rest.starts_with(first_line)) {
    throw Error("the journal is of another format");
  }
  rest.remove_prefix(first_line.size());
  Snapshot snapshot;
  snapshot.untitled = take_field(rest) == "untitled";
  snapshot.source = take_field(rest);
  snapshot.experiment = take_field(rest);
  snapshot.ptx_fork = take_field(rest);
  for (std::string path = take_field(rest); !path.empty(); path = take_field(rest)) {
    Snapshot::File file{path, take_field(rest)};
    const bool has_file = take_field(rest) == "saved as";
    file.saved = take_field(rest);
    if (!has_file) {
      file.saved.reset();
    }
    snapshot.files.push_back(std::move(file));
  }
  if (std::ranges::none_of(snapshot.files, [&](const Snapshot::File& file) {
        return file.path == snapshot.source || file.path == snapshot.experiment;
      })) {
    throw Error("the journal has no main document");
  }
  return snapshot;
}

}  // namespace

void Journal::write(const Snapshot& snapshot) {
  if (std::error_code error; !lock_ || !fs::exists(folder_, error)) {
    fs::create_directories(parent_, error);
    std::string folder = parent_ / "window-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr || !lock(folder)) {
      throw Error(fmt::format("cannot write in {}: {}", parent_.string(), std::strerror(errno)));
    }
  }
  write_file(folder_ / file_name, encode(snapshot));
}

void Journal::clear() {
  if (lock_) {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
    lock_ = Descriptor();
  }
}

std::optional<Journal::Abandoned> Journal::find_abandoned(const fs::path& parent) {
  std::vector<std::pair<fs::file_time_type, fs::path>> folders;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, error)) {
    const fs::file_time_type written = fs::last_write_time(entry.path() / file_name, error);
    if (!error) {
      folders.emplace_back(written, entry.path());
    }
  }
  std::ranges::sort(folders, std::greater());
  for (const auto& [written, folder] : folders) {
    try {
      if (Journal journal(parent); journal.lock(folder)) {
        return Abandoned{std::move(journal), decode(read_file(folder / file_name)), written};
      }
    } catch (const Error&) {
      continue;  // it stays, for a person or a later version to read
    }
  }
  return std::nullopt;
}

bool Journal::lock(const fs::path& folder) {
  Descriptor opened(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!opened || flock(opened.get(), LOCK_EX | LOCK_NB) != 0) {
    return false;
  }
  folder_ = folder;
  lock_ = std::move(opened);
  return true;
}

}  // namespace kernelpad::gui
