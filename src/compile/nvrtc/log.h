#pragma once

#include <string_view>
#include <vector>

#include "support/error.h"

namespace kernelpad::compile {

// One message of NVRTC's log, with files named as the log names them.
struct LogEntry {
  Diagnostic diagnostic;
  // The places whose template instantiations led here, innermost first.
  std::vector<Location> instantiated_from;
  bool from_ptxas = false;  // then a line is one of the PTX
  bool at_end = false;      // of the whole text, which the log gives no place for
};

std::vector<LogEntry> parse_log(std::string_view log);

}  // namespace kernelpad::compile
