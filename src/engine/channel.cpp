#include "engine/channel.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>

namespace kernelpad {
namespace {

using Length = uint64_t;

Transfer wait_until_ready(const Descriptor& descriptor, short event, const Patience& patience) {
  const Descriptor alarm(eventfd(0, EFD_CLOEXEC));
  const std::stop_callback ring(patience.stop, [&] { eventfd_write(alarm.get(), 1); });
  while (true) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(patience.deadline - Clock::now());
    std::array<pollfd, 2> waits = {{{descriptor.get(), event}, {alarm.get(), POLLIN}}};
    poll(waits.data(), waits.size(),
         static_cast<int>(std::clamp<int64_t>(left.count(), 0, 60'000)));
    if (waits[1].revents != 0) {
      return Transfer::stopped;
    }
    if (waits[0].revents != 0) {
      return Transfer::done;
    }
    if (left.count() <= 0) {
      return Transfer::late;
    }
  }
}

// A write to a pipe with no reader raises SIGPIPE. Holding it back on this thread alone leaves the
// program's own output as the shell expects it.
ssize_t write_quietly(const Descriptor& descriptor, std::string_view bytes) {
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const ssize_t written = write(descriptor.get(), bytes.data(), bytes.size());
  const int cause = errno;
  const timespec at_once = {};
  sigtimedwait(&broken_pipe, nullptr, &at_once);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  errno = cause;
  return written;
}

}  // namespace

Channel::Channel(Descriptor input, Descriptor output)
    : input_(std::move(input)), output_(std::move(output)) {
  fcntl(output_.get(), F_SETFL, O_NONBLOCK);
}

Transfer Channel::send(std::string_view frame, const Patience& patience) {
  const Length length = frame.size();
  for (std::string_view bytes : {{reinterpret_cast<const char*>(&length), sizeof(length)}, frame}) {
    while (!bytes.empty()) {
      const ssize_t written = write_quietly(output_, bytes);
      if (written >= 0) {
        bytes.remove_prefix(written);
      } else if (errno != EAGAIN && errno != EINTR) {
        return Transfer::closed;
      } else if (const Transfer wait = wait_until_ready(output_, POLLOUT, patience);
                 wait != Transfer::done) {
        return wait;
      }
    }
  }
  return Transfer::done;
}

Transfer Channel::receive(std::string& frame, const Patience& patience) {
  while (true) {
    if (Length length = 0; received_.size() >= sizeof(length)) {
      std::memcpy(&length, received_.data(), sizeof(length));
      if (received_.size() - sizeof(length) >= length) {
        frame = received_.substr(sizeof(length), length);
        received_ = received_.substr(sizeof(length) + length);
        return Transfer::done;
      }
    }
    if (const Transfer wait = wait_until_ready(input_, POLLIN, patience); wait != Transfer::done) {
      return wait;
    }
    std::array<char, 65536> chunk;
    const ssize_t count = read(input_.get(), chunk.data(), chunk.size());
    if (count > 0) {
      received_.append(chunk.data(), count);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
      return Transfer::closed;
    }
  }
}

}  // namespace kernelpad
