#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/request.h"

namespace kernelpad {

// An engine on a thread of its own, kept warm, for a client that must not wait. No call blocks.
class Session {
 public:
  // `changed` is called from other threads whenever one of the getters has news.
  explicit Session(std::function<void()> changed);
  ~Session();

  // Replaces a waiting request, and stops a running one, whose outcome is then dropped.
  void submit(Request request);

  // Ends the latest request, which gives an outcome with Status::stopped unless it had finished.
  void stop();

  // Set from `submit` until the outcome is ready.
  std::optional<Progress> progress() const;
  std::optional<Outcome> take_outcome();

  // Replaces the queries that are waiting, but not one that is being answered. They are answered in
  // order, whenever no request is waiting. The next run ends a run's buffers; a compile does not.
  void ask(std::vector<BufferQuery> queries);
  std::vector<BufferAnswer> take_answers();

  // Set once the devices have been listed, which the first call starts.
  std::optional<DeviceList> devices() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kernelpad
