#include "compile/nvrtc/toolkit.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <fmt/format.h>
#include <nvrtc.h>

#include "support/text.h"

namespace kernelpad {
namespace compile {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

std::optional<fs::path> find_nvrtc(const fs::path& root) {
  for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12"}) {
    for (const char* folder :
         {"lib64", "lib", "targets/x86_64-linux/lib", "lib/x86_64-linux-gnu"}) {
      if (is_file(root / folder / name)) {
        return fs::canonical(root / folder / name);
      }
    }
  }
  return std::nullopt;
}

// Empty for an NVRTC that came without headers, which still compiles plain kernels.
std::vector<std::string> find_headers(const fs::path& root, const fs::path& library) {
  for (const fs::path& home : {library.parent_path().parent_path(), root}) {
    const fs::path folder = home / "include";
    if (is_file(folder / "cuda_fp16.h")) {
      return {folder, folder / "cccl"};
    }
  }
  return {};
}

Toolkit load_from(const fs::path& root, const fs::path& library) {
  Toolkit toolkit{SharedLibrary(library), {.folder = root}, find_headers(root, library)};
  int major = 0;
  int minor = 0;
  KERNELPAD_NVRTC(toolkit.nvrtc, nvrtcVersion)(&major, &minor);
  toolkit.info.version = major * 1000 + minor * 10;

  // NVRTC asks the loader for this by its bare name, which finds a copy that is already loaded.
  const SharedLibrary builtins(library.parent_path() /
                               fmt::format("libnvrtc-builtins.so.{}.{}", major, minor));

  int count = 0;
  KERNELPAD_NVRTC(toolkit.nvrtc, nvrtcGetNumSupportedArchs)(&count);
  toolkit.info.architectures.resize(count);
  KERNELPAD_NVRTC(toolkit.nvrtc, nvrtcGetSupportedArchs)(toolkit.info.architectures.data());
  return toolkit;
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool Toolkit::holds(const std::string& file) const {
  return std::ranges::any_of(
      include_folders, [&](const std::string& folder) { return file.starts_with(folder + "/"); });
}

std::vector<fs::path> toolkit_roots() {
  if (const std::string chosen = environment_variable("KERNELPAD_CUDA"); !chosen.empty()) {
    return {normal_path(chosen)};
  }
  std::vector<fs::path> roots = {program_folder().parent_path(), KERNELPAD_CUDA_ROOT};
  if (const std::string home = environment_variable("CUDA_HOME"); !home.empty()) {
    roots.emplace_back(normal_path(home));
  }
  roots.emplace_back("/usr/local/cuda");
  return roots;
}

Toolkit load_toolkit() {
  std::vector<std::string> searched;
  for (const fs::path& root : toolkit_roots()) {
    searched.push_back(root);
    if (const std::optional<fs::path> library = find_nvrtc(root)) {
      try {
        return load_from(root, *library);
      } catch (const Error& error) {
        searched.back() += fmt::format(" ({})", error.what());
      }
    }
  }
  throw Error(fmt::format(
      "found no usable NVRTC 12 or 13 in {}; set KERNELPAD_CUDA to the folder of a CUDA toolkit",
      listed(searched, "or")));
}

}  // namespace compile

ToolkitInfo describe_toolkit() {
  try {
    return compile::load_toolkit().info;
  } catch (const std::exception& error) {
    return {.problem = error.what()};
  }
}

}  // namespace kernelpad
