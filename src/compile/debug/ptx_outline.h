#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"

namespace kernelpad::compile {

// What can be read off the lines of NVRTC's PTX without parsing it, and so even where its inline
// assembly is wrong or uses instructions that the parser does not know.
class PtxOutline {
 public:
  struct Entry {
    int ptx_line = 0;
    size_t parameters = 0;
  };

  explicit PtxOutline(std::string_view ptx);

  // The kernels, by symbol.
  const std::map<std::string, Entry>& entries() const { return entries_; }

  // The name of a .file; empty if there is none.
  std::string file(uint64_t number) const;

  // The source of a line of the PTX, then each call that it was inlined through.
  std::vector<Location> sources_of(int ptx_line) const;

  // Where a kernel is defined; nothing without line information.
  std::vector<Location> sources_of(const Entry& entry) const;

 private:
  struct Place {
    uint64_t file = 0;
    int line = 0;
    int column = 0;

    bool operator==(const Place&) const = default;
  };

  struct Mark {
    Place place;
    Place inlined_at;
  };

  void read_mark(std::string_view text, int ptx_line);

  std::map<std::string, Entry> entries_;
  std::map<uint64_t, std::string> files_;
  std::map<int, Mark> marks_;  // the .loc lines, by their line in the PTX
};

}  // namespace kernelpad::compile
