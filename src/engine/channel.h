#pragma once

#include <chrono>
#include <stop_token>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace kernelpad {

using Clock = std::chrono::steady_clock;

// When to give up waiting.
struct Patience {
  Clock::time_point deadline = Clock::time_point::max();
  std::stop_token stop;
};

enum class Transfer { done, closed, late, stopped };

// Frames of bytes over a pair of descriptors. One thread may send while another receives.
class Channel {
 public:
  Channel(Descriptor input, Descriptor output);

  // After any result but `done`, the channel can send no more.
  Transfer send(std::string_view frame, const Patience& patience = {});

  // After `late` or `stopped`, a later call goes on with the same frame.
  Transfer receive(std::string& frame, const Patience& patience = {});

  // The other side then sees the end of its input.
  void close_output() { output_ = {}; }

 private:
  Descriptor input_;
  Descriptor output_;
  std::string received_;
};

}  // namespace kernelpad
