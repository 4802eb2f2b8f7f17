#pragma once

#include <cstdint>
#include <string>

namespace kernelpad::cpu {

// The memory that holds a format, its arguments and their strings.
class FormatSource {
 public:
  virtual ~FormatSource() = default;

  // May throw.
  virtual uint64_t read(uint64_t address, unsigned bytes) = 0;

  // A string that ends with a zero, or its first `most` bytes.
  std::string string_at(uint64_t address, size_t most = SIZE_MAX);
};

struct Printed {
  std::string text;
  int result = 0;  // the number of arguments used, or -1 for a null format
};

// Device printf. `arguments` points to the values, each aligned to its size. A conversion that
// it does not know, such as %n, is printed as it stands.
Printed print(FormatSource& source, uint64_t format, uint64_t arguments);

}  // namespace kernelpad::cpu
