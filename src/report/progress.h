#pragma once

#include <cstdint>
#include <string>

namespace kernelpad {

enum class Stage { compiling, filling, launching, reference, checking };

struct Progress {
  Stage stage = Stage::compiling;
  uint64_t done = 0;
  uint64_t total = 0;  // 0 if unknown
};

// "Compiling", "Running 40 of 100".
std::string to_string(const Progress& progress);

}  // namespace kernelpad
