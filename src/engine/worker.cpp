#include "engine/worker.h"

#include <array>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>

#include "support/files.h"

namespace kernelpad {
namespace {

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe make_pipe() {
  std::array<int, 2> ends = {};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw Error(fmt::format("cannot start a worker process: {}", std::strerror(errno)));
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

Worker::Worker(const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {program_folder() / "kernelpad", "worker"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  Pipe requests = make_pipe();
  Pipe replies = make_pipe();
  process_.emplace(command, Streams{requests.reader.get(), replies.writer.get()});
  channel_.emplace(std::move(replies.reader), std::move(requests.writer));
}

Worker::~Worker() {
  dismiss();
  const Patience patience = {Clock::now() + std::chrono::seconds(1)};
  std::string ignored;
  while (channel_->receive(ignored, patience) == Transfer::done) {
  }
}

Transfer Worker::send(const Message& message, const Patience& patience) {
  return channel_->send(encode(message), patience);
}

Transfer Worker::receive(Message& message, const Patience& patience) {
  std::string frame;
  if (const Transfer transfer = channel_->receive(frame, patience); transfer != Transfer::done) {
    return transfer;
  }
  if (std::exchange(greeted_, true)) {
    message = decode(frame);
    return Transfer::done;
  }
  if (frame != greeting) {
    kill();
    throw Error(
        fmt::format("the worker process is {:?}, but this program is {:?}; restart Kernelpad",
                    frame, greeting));
  }
  return receive(message, patience);
}

std::string Worker::cause_of_death() {
  const int status = process_->wait();
  if (status == 128 + SIGKILL) {
    return "was killed, perhaps for lack of memory";
  }
  return status > 128 ? fmt::format("crashed ({})", strsignal(status - 128))
                      : fmt::format("exited with status {}", status);
}

Error stopped_error() {
  return {Status::stopped, "the run was stopped before its end"};
}

}  // namespace kernelpad
