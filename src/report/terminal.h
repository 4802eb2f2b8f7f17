#pragma once

#include <string>
#include <string_view>

#include "report/report.h"

namespace kernelpad {

enum class Ink { bold, dim, good, bad, warning };

// Colours text for a terminal, or leaves it plain.
struct Pen {
  bool colour = false;

  std::string operator()(Ink ink, std::string_view text) const;
};

// Each diagnostic with its source line, as a compiler prints them.
std::string diagnostics_text(const std::vector<Diagnostic>& diagnostics, Pen pen);

// Problems, device output, launches and checks, and last the verdict.
std::string report_text(const Report& report, Pen pen);

}  // namespace kernelpad
