#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compile/compiler.h"
#include "support/shared_library.h"

namespace kernelpad::compile {

// NVRTC, and the headers of the same CUDA installation.
struct Toolkit {
  SharedLibrary nvrtc;
  ToolkitInfo info;
  std::vector<std::string> include_folders;

  // Whether the path is that of one of its headers.
  bool holds(const std::string& file) const;
};

// The folders that may hold a CUDA installation, best first. $KERNELPAD_CUDA leaves no others.
std::vector<std::filesystem::path> toolkit_roots();

// Loads the first NVRTC that is found. Throws Error that says where it looked, and what to do.
Toolkit load_toolkit();

// Throws Error if this NVRTC lacks the function.
template <typename Function>
Function* nvrtc_function(const SharedLibrary& nvrtc, const char* name) {
  Function* function = nvrtc.find<Function>(name);
  if (function == nullptr) {
    throw Error(std::string("the NVRTC library has no function ") + name);
  }
  return function;
}

#define KERNELPAD_NVRTC(library, name) nvrtc_function<decltype(name)>(library, #name)

}  // namespace kernelpad::compile
