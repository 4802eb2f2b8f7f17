#include "model/form/coverage.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad::gui {
namespace {

// With this many threads to each element of a result, they are laid over the input: a reduction.
constexpr int64_t reduction_ratio = 32;

const Operand& main_operand(int64_t threads, const std::vector<Operand>& operands) {
  return *std::ranges::min_element(operands, {}, [&](const Operand& operand) {
    const int64_t elements = volume(operand.shape);
    const bool likely = operand.is_result && threads / elements < reduction_ratio;
    const double ratio = static_cast<double>(threads) / static_cast<double>(elements);
    return std::pair(!likely, std::abs(std::log(ratio)));
  });
}

// Threads can be enough in number and still not span a matrix, whichever way it is laid on them.
std::string gap_in_plane(const Sizes& grid, const Sizes& block, const Sizes& shape) {
  const auto along = [&](size_t axis) {
    return (axis < grid.size() ? grid[axis] : 1) * (axis < block.size() ? block[axis] : 1);
  };
  const auto spans = [&](int64_t width, int64_t height) {
    return along(0) >= width && along(1) >= height;
  };
  if (shape.size() != 2 || along(1) == 1 || along(2) > 1 || spans(shape[1], shape[0]) ||
      spans(shape[0], shape[1])) {
    return "";
  }
  return along(0) < shape[1]
             ? fmt::format("x spans {} of {}", grouped(along(0)), counted(shape[1], "column"))
             : fmt::format("y spans {} of {}", grouped(along(1)), counted(shape[0], "row"));
}

}  // namespace

int64_t volume(const Sizes& sizes) {
  int64_t product = 1;
  for (const int64_t size : sizes) {
    if (__builtin_mul_overflow(product, size, &product)) {
      return 0;
    }
  }
  return product;
}

Coverage coverage_of(const Sizes& grid, const Sizes& block, const std::vector<Operand>& operands) {
  const int64_t threads = volume({volume(grid), volume(block)});
  if (threads == 0) {
    return {"More threads than can be counted", "", true};
  }
  Coverage coverage = {fmt::format("{} × {} = {}", counted(volume(grid), "block"),
                                   grouped(volume(block)), counted(threads, "thread"))};
  if (operands.empty()) {
    return coverage;
  }
  const Operand& operand = main_operand(threads, operands);
  const int64_t elements = volume(operand.shape);
  coverage.elements = fmt::format("for {} of {}", counted(elements, "element"), operand.name);
  if (threads <= elements / 2) {
    coverage.elements +=
        fmt::format(": {} missing, unless each takes {}", grouped(elements - threads),
                    grouped((elements - 1) / threads + 1));
  } else if (threads < elements) {
    coverage.elements += fmt::format(": {} missing", grouped(elements - threads));
    coverage.falls_short = true;
  } else if (const std::string gap = gap_in_plane(grid, block, operand.shape); !gap.empty()) {
    coverage.elements += ", but " + gap;
    coverage.falls_short = true;
  } else if (threads > elements) {
    coverage.elements += fmt::format(": {} spare", grouped(threads - elements));
  }
  return coverage;
}

}  // namespace kernelpad::gui
