#include "experiment/file_names.h"

#include <algorithm>
#include <array>

namespace kernelpad {

bool is_source_name(const std::filesystem::path& file) {
  constexpr std::array endings = {".cu", ".cuh", ".ptx", ".cubin", ".fatbin"};
  return std::ranges::find(endings, file.extension().string()) != endings.end();
}

}  // namespace kernelpad
