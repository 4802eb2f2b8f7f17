#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "support/error.h"

namespace kernelpad::dwarf {

// The bytes of a .section in PTX text. Where it names a label there are zeros.
struct Section {
  std::string bytes;
  std::map<uint64_t, std::string> labels;  // by offset
};

// Empty if the PTX has no such section. Throws Error if it is damaged.
Section read_section(std::string_view ptx, std::string_view name);

Error damage(std::string_view what);

// Reads DWARF's little-endian encodings. Throws Error at the end of the bytes.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes, uint64_t offset = 0) : bytes_(bytes) { take(offset); }

  uint64_t offset() const { return offset_; }
  bool at_end() const { return offset_ == bytes_.size(); }

  std::string_view take(uint64_t count);
  std::string_view string();
  uint64_t fixed(size_t bytes);
  uint64_t unsigned_leb() { return leb(false); }
  uint64_t signed_leb() { return leb(true); }

 private:
  uint64_t leb(bool is_signed);

  std::string_view bytes_;
  uint64_t offset_ = 0;
};

}  // namespace kernelpad::dwarf
