#include "device/cpu/decode/frame.h"

#include <algorithm>

#include <fmt/format.h>

#include "device/cpu/alignment.h"
#include "device/cpu/execute/stack.h"
#include "support/error.h"
#include "support/names.h"
#include "support/text.h"

namespace kernelpad::cpu {

Frame::Frame(const ptx::Module& module, const ptx::Function& function)
    : variables(function.variables.size()) {
  uint64_t end = 0;
  const auto place = [&](const ptx::Variable& variable) {
    const uint64_t start = align_up(end, std::max(variable.alignment, Stack::chunk_bytes));
    end = start + variable.bytes;
    if (end > most_local_bytes) {
      throw Error(
          fmt::format("{} needs {} bytes of local memory or more, but a thread may have {}",
                      demangled_name(function.name), grouped(end), grouped(most_local_bytes)),
          {module.file, variable.line});
    }
    return static_cast<uint32_t>(start);
  };
  const auto place_variables = [&](ptx::Space space) {
    for (size_t index = 0; index < variables.size(); ++index) {
      if (function.variables[index].space == space) {
        variables[index] = place(function.variables[index]);
      }
    }
  };
  if (!function.entry) {
    std::ranges::transform(function.results, std::back_inserter(results), place);
    std::ranges::transform(function.parameters, std::back_inserter(parameters), place);
  }
  place_variables(ptx::Space::local);
  top = end;
  place_variables(ptx::Space::parameter);
  // Never empty for a function, so that every recursion meets the stack's limit.
  bytes = align_up(std::max<uint64_t>(end, function.entry ? 0 : 1), Stack::chunk_bytes);
}

}  // namespace kernelpad::cpu
