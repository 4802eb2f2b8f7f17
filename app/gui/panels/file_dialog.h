#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "panels/dialog.h"

namespace kernelpad::gui {

struct FileRequest {
  std::filesystem::path folder;
  std::string name_to_save;         // empty to open a file
  std::vector<std::string> recent;  // files, whose folders are offered as places
  std::function<void(const std::filesystem::path&)> chosen;
};

// Places, a folder's files, and a field for a name or a whole path.
Sheet file_dialog(FileRequest request);

}  // namespace kernelpad::gui
