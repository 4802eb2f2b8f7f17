#include "device/cpu/observers/line_counter.h"

namespace kernelpad::cpu {

void LineCounter::executed(const Execution& execution) {
  const SourceLine& source = execution.source();
  auto file = counts_.find(source.file);
  if (file == counts_.end()) {
    file = counts_.try_emplace(std::string(source.file)).first;
  }
  file->second[source.line] += execution.thread_count();
}

}  // namespace kernelpad::cpu
