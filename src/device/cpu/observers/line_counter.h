#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "device/cpu/observers/observer.h"

namespace kernelpad::cpu {

// Counts the PTX instructions that threads execute, by source line.
class LineCounter : public Observer {
 public:
  using Counts = std::map<std::string, std::map<int, uint64_t>, std::less<>>;

  void executed(const Execution& execution) override;

  // By file, then by line.
  const Counts& counts() const { return counts_; }

 private:
  Counts counts_;
};

}  // namespace kernelpad::cpu
