#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

// Where a source's companions are, and questions about paths that never throw.
namespace kernelpad::gui {

inline std::string experiment_beside(std::filesystem::path path) {
  return path.replace_extension(".toml");
}

inline bool is_there(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

inline std::filesystem::path without_links(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path resolved = std::filesystem::weakly_canonical(path, error);
  return error ? path : resolved;
}

inline std::string fork_beside(std::filesystem::path source) {
  return source.replace_extension(".edited.ptx");
}

inline bool is_below(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace kernelpad::gui
