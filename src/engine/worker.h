#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/channel.h"
#include "engine/protocol.h"
#include "support/process.h"

namespace kernelpad {

// The client's end of a `kernelpad worker` process, which is gone once this is.
class Worker {
 public:
  // Starts the process and does not wait for it. Throws Error if it cannot start.
  explicit Worker(const std::vector<std::string>& arguments);
  ~Worker();

  Transfer send(const Message& message, const Patience& patience);
  Transfer receive(Message& message, const Patience& patience);

  bool running() { return process_->running(); }
  void kill() { process_->kill(); }

  // Lets the process tidy up and exit, without waiting for it.
  void dismiss() { channel_->close_output(); }

  // After Transfer::closed: "was killed", "crashed (Segmentation fault)".
  std::string cause_of_death();

 private:
  std::optional<Channel> channel_;
  std::optional<Process> process_;
  bool greeted_ = false;
};

// The Error that ends a request which was told to stop.
Error stopped_error();

}  // namespace kernelpad
