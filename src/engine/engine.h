#pragma once

#include <stop_token>

#include "engine/compile_client.h"
#include "engine/device_client.h"
#include "engine/request.h"

namespace kernelpad {

// What to expect of an engine's life, which decides what is worth keeping warm.
enum class Lifetime {
  one_request,
  many_requests,  // precompiles headers
  interactive,    // keeps a spare device process too
};

// Takes a request from text to outcome, on worker processes. It belongs to one thread.
class Engine {
 public:
  explicit Engine(Lifetime lifetime);
  ~Engine();

  // Whatever goes wrong becomes the outcome's report.
  Outcome process(
      const Request& request, const std::stop_token& stop = {},
      const ProgressSink& progress = [](const Progress&) {});

  // About the buffers of the last run, if that was inspectable. A stop costs those buffers.
  BufferAnswer ask(const BufferQuery& query, const std::stop_token& stop = {});

 private:
  void fulfil(const Request& request, const std::stop_token& stop, const ProgressSink& progress,
              Outcome& outcome);

  Lifetime lifetime_;
  CompileClient code_compiler_;
  CompileClient side_compiler_;  // signatures and harnesses, beside the code
  DeviceClient device_;
  uint64_t run_revision_ = 0;  // of the last request that reached the device
};

}  // namespace kernelpad
