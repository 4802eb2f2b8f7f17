#include "testing/scratch.h"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "support/files.h"

namespace kernelpad {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "kernelpad-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error("cannot make " + name);
  }
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view text) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  write_file(file, text);
  return file;
}

}  // namespace kernelpad
