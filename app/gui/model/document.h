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

// What an editor shows of a file's bytes: no byte-order mark, and LF for CRLF.
std::string shown_text(const std::string& bytes);

// The bytes after their shown text was edited into `shown`. Only the part that differs is
// replaced, and its lines end as the file's first line does.
std::string edited_bytes(const std::string& bytes, const std::string& shown);

}  // namespace kernelpad::gui
