#include "compile/assembly/ptxas_report.h"

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace kernelpad::compile {
namespace {

// The 12 of "Used 12 registers" for " registers"; 0 if the line lacks the label.
uint32_t number_before(std::string_view line, std::string_view label) {
  const size_t end = line.find(label);
  if (end == line.npos || end == 0) {
    return 0;
  }
  const size_t start = line.rfind(' ', end - 1) + 1;
  uint32_t number = 0;
  std::from_chars(line.data() + start, line.data() + end, number);
  return number;
}

void read_figures(std::string_view line, KernelResources& kernel) {
  kernel.registers += number_before(line, " registers");
  kernel.barriers += number_before(line, " barriers");
  kernel.shared_bytes += number_before(line, " bytes smem");
  kernel.spill_store_bytes += number_before(line, " bytes spill stores");
  kernel.spill_load_bytes += number_before(line, " bytes spill loads");
  // With recursion there is no cumulative size, and the largest frame is all that is known.
  kernel.stack_bytes = std::max({kernel.stack_bytes, number_before(line, " bytes stack frame"),
                                 number_before(line, " bytes cumulative stack size")});
}

bool is_report(std::string_view line) {
  return line.starts_with("ptxas info") || line.find(" bytes stack frame, ") != line.npos;
}

}  // namespace

std::vector<KernelResources> read_ptxas_report(std::string_view log) {
  constexpr std::string_view kernel_label = "Compiling entry function '";
  std::vector<KernelResources> kernels;
  for (const std::string_view line : split_lines(log)) {
    if (!is_report(line)) {
      continue;
    }
    if (const size_t at = line.find(kernel_label); at != line.npos) {
      const std::string_view rest = line.substr(at + kernel_label.size());
      kernels.push_back({std::string(rest.substr(0, rest.find('\'')))});
    } else if (!kernels.empty()) {
      read_figures(line, kernels.back());
    }
  }
  return kernels;
}

std::string without_ptxas_report(std::string_view log) {
  std::string rest;
  for (const std::string_view line : split_lines(log)) {
    if (!is_report(line)) {
      rest.append(line).push_back('\n');
    }
  }
  return rest;
}

}  // namespace kernelpad::compile
