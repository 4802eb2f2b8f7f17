#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "support/text.h"

// Bounded reads of untrusted bytes. `what` names the thing being read, for the message.
namespace kernelpad::image {

// What is wrong with an image. `inspect` puts the file's name in front.
struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size,
                              std::string_view what) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw Damage(fmt::format("{} is cut short: it needs {} from byte {}, and the data ends at {}",
                             what, counted(size, "byte"), grouped(offset),
                             grouped(uint64_t{bytes.size()})));
  }
  return bytes.substr(offset, size);
}

template <typename Value>
Value read(std::string_view bytes, uint64_t offset, std::string_view what) {
  const std::string_view source = slice(bytes, offset, sizeof(Value), what);
  Value value;
  std::memcpy(&value, source.data(), source.size());
  return value;
}

inline std::string_view read_string(std::string_view table, uint64_t offset,
                                    std::string_view what) {
  const size_t end = table.find('\0', offset);
  if (end == std::string_view::npos) {
    throw Damage(fmt::format("{} lies outside its string table", what));
  }
  return table.substr(offset, end - offset);
}

}  // namespace kernelpad::image
