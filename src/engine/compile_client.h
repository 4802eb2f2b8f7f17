#pragma once

#include <list>
#include <memory>
#include <stop_token>
#include <string>

#include "engine/worker.h"

namespace kernelpad {

// One compiler process, started again whenever it is lost, and a cache of its recent results.
class CompileClient {
 public:
  // Starts the process ahead of the first job.
  void warm_up();

  // Throws Error if it is stopped, or if the process dies or hangs.
  CompileResult compile(const CompileJob& job, const std::stop_token& stop);

  void dismiss();

 private:
  struct Entry {
    std::string key;
    CompileResult result;
  };

  CompileResult ask(const CompileJob& job, const std::stop_token& stop);

  std::unique_ptr<Worker> worker_;
  std::list<Entry> cache_;  // most recently used first
};

}  // namespace kernelpad
