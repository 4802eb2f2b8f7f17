#include "support/process.h"

#include <cerrno>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "support/descriptor.h"
#include "support/error.h"
#include "support/files.h"

namespace kernelpad {
namespace {

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> merged_environment(const std::vector<std::string>& overrides) {
  std::vector<std::string> merged;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    merged.emplace_back(*entry);
  }
  for (const std::string& entry : overrides) {
    const std::string name = entry.substr(0, entry.find('=') + 1);
    std::erase_if(merged, [&](const std::string& old) { return old.starts_with(name); });
    merged.push_back(entry);
  }
  return merged;
}

std::string contents(const Descriptor& file) {
  return read_file(fmt::format("/proc/self/fd/{}", file.get()));
}

}  // namespace

Process::Process(const std::vector<std::string>& command, Streams streams,
                 const std::vector<std::string>& environment) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int target = STDIN_FILENO;
  for (const int source : {streams.input, streams.output, streams.error}) {
    if (source >= 0) {
      posix_spawn_file_actions_adddup2(&actions, source, target);
    }
    ++target;
  }
  const std::vector<std::string> variables = merged_environment(environment);
  const int error = posix_spawnp(&id_, command.at(0).c_str(), &actions, nullptr,
                                 c_strings(command).data(), c_strings(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw Error(fmt::format("cannot start {}: {}", command[0], std::strerror(error)));
  }
}

Process::~Process() {
  kill();
  wait();
}

bool Process::running() {
  return !reap(WNOHANG);
}

void Process::kill() {
  if (running()) {
    ::kill(id_, SIGKILL);
  }
}

int Process::wait() {
  while (!reap(0)) {
  }
  return status_;
}

bool Process::reap(int options) {
  if (status_ < 0) {
    int status = 0;
    const pid_t ended = waitpid(id_, &status, options);
    if (ended == id_ || (ended < 0 && errno != EINTR)) {
      status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
  }
  return status_ >= 0;
}

ProcessOutput run_process(const std::vector<std::string>& command,
                          const std::vector<std::string>& environment) {
  const Descriptor input(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Descriptor output(memfd_create("output", MFD_CLOEXEC));
  const Descriptor error(memfd_create("error", MFD_CLOEXEC));
  const int status = Process(command, {input.get(), output.get(), error.get()}, environment).wait();
  return {status, contents(output), contents(error)};
}

}  // namespace kernelpad
