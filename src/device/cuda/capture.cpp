#include "device/cuda/capture.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

namespace kernelpad::cuda {

Capture::Capture(std::FILE* stream)
    : stream_(stream),
      original_(fcntl(fileno(stream), F_DUPFD_CLOEXEC, STDERR_FILENO + 1)),
      file_(memfd_create("device output", MFD_CLOEXEC)) {
  std::fflush(stream_);
  if (!original_ || !file_ || fcntl(file_.get(), F_SETFL, O_APPEND) < 0 ||
      dup2(file_.get(), fileno(stream_)) < 0) {
    throw Error(Status::no_device,
                fmt::format("cannot capture the GPU's output: {}", std::strerror(errno)));
  }
}

Capture::~Capture() {
  std::fflush(stream_);
  dup2(original_.get(), fileno(stream_));
}

Output Capture::take(uint64_t most_bytes) {
  const bool write_failed = std::fflush(stream_) != 0 || std::ferror(stream_) != 0;
  std::clearerr(stream_);
  const uint64_t size = std::max<off_t>(lseek(file_.get(), 0, SEEK_END), 0);
  std::string text(std::min(size, most_bytes), '\0');
  text.resize(std::max<ssize_t>(pread(file_.get(), text.data(), text.size(), 0), 0));
  const bool emptied = ftruncate(file_.get(), 0) == 0;
  const bool truncated = write_failed || !emptied || text.size() < size;
  return {std::move(text), truncated};
}

}  // namespace kernelpad::cuda
