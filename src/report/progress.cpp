#include "report/progress.h"

#include <array>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad {

std::string to_string(const Progress& progress) {
  constexpr std::array names = {"Compiling", "Filling buffers", "Running", "Running the reference",
                                "Checking"};
  const char* name = names.at(static_cast<size_t>(progress.stage));
  if (progress.total <= 1) {
    return name;
  }
  return fmt::format("{} {} of {}", name, grouped(std::min(progress.done + 1, progress.total)),
                     grouped(progress.total));
}

}  // namespace kernelpad
