#include "model/document.h"

#include <filesystem>

namespace kernelpad::gui {

std::string Document::name() const {
  return std::filesystem::path(path).filename();
}

bool Document::is_text() const {
  return !path.ends_with(".cubin") && !path.ends_with(".fatbin") &&
         bytes.find('\0') == std::string::npos;
}

}  // namespace kernelpad::gui
