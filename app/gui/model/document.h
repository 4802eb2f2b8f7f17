#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace kernelpad::gui {

// An open file.
struct Document {
  std::string path;  // a normal_path
  std::string bytes;
  std::optional<std::string> saved;  // as last read or written; none if there is no file yet
  int id = 0;                        // never used for another document
  uint64_t revision = 0;             // the workspace's, when the bytes last changed

  std::string name() const;
  bool modified() const { return saved != bytes; }
  bool is_text() const;
};

}  // namespace kernelpad::gui
