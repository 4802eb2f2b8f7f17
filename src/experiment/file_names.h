#pragma once

#include <filesystem>

namespace kernelpad {

// Whether the name ends as that of a source or an image that an experiment can launch.
bool is_source_name(const std::filesystem::path& file);

}  // namespace kernelpad
