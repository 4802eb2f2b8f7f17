#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/workspace.h"

// A copy in another folder takes along nothing from above its source's folder. These functions
// let it find such files where they are.
namespace kernelpad::gui {

// The old folders in which the copies must look for the headers that do not go along. Throws Error
// if a copy would find another header of the same name first.
std::vector<std::string> folders_left_behind(const std::vector<Write>& writes);

// The experiment with an -I for each of `folders`, and with the full path in each -I that leads
// out of `old_folder`. `root` holds its values.
std::string with_include_folders(std::string experiment, const Node& root,
                                 const std::filesystem::path& old_folder,
                                 const std::vector<std::string>& folders);

}  // namespace kernelpad::gui
