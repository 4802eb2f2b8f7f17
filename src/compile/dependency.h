#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compile/compiler.h"

namespace kernelpad::compile {

// Reads a file and records what was read. On failure it records the file as absent, and throws.
inline std::string read_dependency(const std::string& path, const Unsaved& unsaved,
                                   std::vector<Dependency>& dependencies) {
  Dependency& dependency = dependencies.emplace_back();
  dependency.file = path;
  std::string bytes = read_file(path, unsaved);
  dependency.exists = true;
  dependency.hash = std::hash<std::string>()(bytes);
  return bytes;
}

}  // namespace kernelpad::compile
