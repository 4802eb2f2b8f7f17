#include "device/cpu/source_lines.h"

#include <algorithm>
#include <map>

namespace kernelpad::cpu {
namespace {

// The PTX may come from another machine, so only the shape of the path can tell.
bool is_toolkit_header(std::string_view path) {
  for (const std::string_view part :
       {"-linux/include/", "/cuda/include/", "/usr/include/", "/include/cccl/", "/include/cub/",
        "/site-packages/nvidia/"}) {
    if (path.find(part) != std::string_view::npos) {
      return true;
    }
  }
  const size_t versioned = path.rfind("/cuda-");  // /usr/local/cuda-13.0/include/
  return versioned != std::string_view::npos &&
         path.find_first_not_of("0123456789.", versioned + 6) == path.find("/include/", versioned);
}

}  // namespace

SourceLines::SourceLines(const ptx::Module& module) : module_(module) {
  std::map<int, SourceLine> files;
  for (const auto& [number, path] : module.files) {
    files[number] = {.file = path, .in_library = is_toolkit_header(path)};
  }
  for (const ptx::SourcePosition& position : module.positions) {
    SourceLine source = files[position.file];
    source.line = position.line;
    source.column = position.column;
    const bool use_caller = (source.in_library || source.line == 0) && position.inlined_at >= 0;
    by_position_.push_back(use_caller ? by_position_[position.inlined_at] : source);
  }
}

SourceLine SourceLines::of(const ptx::Instruction& instruction) const {
  if (instruction.position >= 0 && !by_position_[instruction.position].file.empty()) {
    return by_position_[instruction.position];
  }
  // Among code with lines, a function without them is the maths library's.
  return {.file = module_.file, .line = instruction.line, .in_library = !module_.files.empty()};
}

}  // namespace kernelpad::cpu
