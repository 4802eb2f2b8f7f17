#include "support/files.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "support/descriptor.h"
#include "support/error.h"

namespace kernelpad {
namespace {

namespace fs = std::filesystem;

constexpr size_t largest_file = size_t{1} << 28;

Error file_error(std::string_view action, const fs::path& path) {
  return Error(fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(errno)));
}

bool write_all(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file.get(), bytes.data(), bytes.size());
    if (written < 0) {
      return false;
    }
    bytes.remove_prefix(written);
  }
  return true;
}

// The draft is closed before it is renamed: closing it later would look like a second save.
bool write_draft(const std::string& draft, std::string_view bytes, const struct stat* old) {
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  return file && (old == nullptr || fchmod(file.get(), old->st_mode & ALLPERMS) == 0) &&
         write_all(file, bytes) && fsync(file.get()) == 0;
}

}  // namespace

std::string normal_path(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  // After a linked folder, only the file system knows where ".." leads.
  const bool climbs = absolute.string().find("/..") != std::string::npos;
  const fs::path folder = climbs ? fs::weakly_canonical(absolute.parent_path(), error) : fs::path();
  return (folder.empty() ? absolute : folder / absolute.filename()).lexically_normal();
}

std::string read_file(const fs::path& path, const Unsaved& unsaved) {
  if (const auto found = unsaved.find(normal_path(path)); found != unsaved.end()) {
    return found->second;
  }
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) {
    throw file_error("read", path);
  }
  std::string bytes;
  std::array<char, 65536> chunk;
  while (const ssize_t count = read(file.get(), chunk.data(), chunk.size())) {
    if (count < 0) {
      throw file_error("read", path);
    }
    bytes.append(chunk.data(), count);
    if (bytes.size() > largest_file) {
      throw Error(fmt::format("cannot read {}: it is larger than 256 MiB", path.string()));
    }
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  // A rename would replace a read-only file, or a device such as /dev/stdout.
  if (exists && access(path.c_str(), W_OK) != 0) {
    throw file_error("write", path);
  }
  if (exists && !S_ISREG(old.st_mode)) {
    const Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device || !write_all(device, bytes)) {
      throw file_error("write", path);
    }
    return;
  }
  const fs::path target = exists ? fs::canonical(path) : path;
  const std::string draft = fmt::format("{}.{}.tmp", target.string(), getpid());
  if (!write_draft(draft, bytes, exists ? &old : nullptr) ||
      rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    unlink(draft.c_str());
    errno = cause;
    throw file_error("write", path);
  }
}

fs::path program_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && cache[0] == '/') {
    return fs::path(cache) / "kernelpad";
  }
  const char* home = std::getenv("HOME");
  return (home != nullptr ? fs::path(home) / ".cache" : fs::temp_directory_path()) / "kernelpad";
}

}  // namespace kernelpad
