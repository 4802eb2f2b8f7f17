#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

namespace kernelpad {

// The descriptors that become a child's standard streams; -1 leaves it the parent's.
struct Streams {
  int input = -1;
  int output = -1;
  int error = -1;
};

// A child process, which is killed and reaped when this goes.
class Process {
 public:
  // Looks for command[0] on PATH, and involves no shell. `environment` holds NAME=VALUE entries
  // that take precedence over the parent's. Throws Error if the program cannot start.
  explicit Process(const std::vector<std::string>& command, Streams streams = {},
                   const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  bool running();
  void kill();

  // Waits for the end, and returns the exit status, or 128 + the signal that ended it.
  int wait();

 private:
  bool reap(int options);

  pid_t id_ = 0;
  int status_ = -1;
};

struct ProcessOutput {
  int status = 0;
  std::string output;
  std::string error;
};

// Runs a program to its end, with no input.
ProcessOutput run_process(const std::vector<std::string>& command,
                          const std::vector<std::string>& environment = {});

}  // namespace kernelpad
