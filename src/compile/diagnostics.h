#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/source/unit.h"

namespace kernelpad::compile {

// A complaint about an instance or a type name, as against one about the source.
struct BadRequest {
  std::string culprit;
  std::string reason;
  bool is_type = false;
};

struct Explanation {
  std::vector<Diagnostic> diagnostics;
  std::optional<BadRequest> bad_request;
};

// NVRTC's log in the user's terms. A message from inside the toolkit moves to the user's line that
// led there, and is followed by a note with its own place.
Explanation explain(const ProgramOutput& output, const Unit& unit, const CompileJob& job,
                    const Toolkit& toolkit);

}  // namespace kernelpad::compile
