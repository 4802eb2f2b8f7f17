#include "compile/debug/section.h"

#include <charconv>

#include <fmt/format.h>

#include "support/text.h"

namespace kernelpad::dwarf {
namespace {

constexpr size_t npos = std::string_view::npos;

// What stands between the section's braces.
std::string_view section_text(std::string_view ptx, std::string_view name) {
  constexpr std::string_view keyword = ".section";
  for (size_t at = ptx.find(keyword); at != npos; at = ptx.find(keyword, at + 1)) {
    const std::string_view rest = trimmed(ptx.substr(at + keyword.size()));
    if (rest.starts_with(name) && trimmed(rest.substr(name.size())).starts_with('{')) {
      const size_t start = rest.find('{') + 1;
      const size_t end = rest.find('}', start);
      if (end == npos) {
        throw damage(fmt::format("{} has no end", name));
      }
      return rest.substr(start, end - start);
    }
  }
  return {};
}

void append_item(Section& section, std::string_view item, int bytes) {
  const bool negative = item.starts_with('-');
  std::string_view digits = item.substr(negative ? 1 : 0);
  const bool hexadecimal = digits.starts_with("0x");
  digits.remove_prefix(hexadecimal ? 2 : 0);
  uint64_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value, hexadecimal ? 16 : 10)
          .ec != std::errc()) {
    section.labels[section.bytes.size()] = item;
  }
  value = negative ? 0 - value : value;
  for (int index = 0; index < bytes; ++index) {
    section.bytes += static_cast<char>(value >> (8 * index));
  }
}

// ".b8 1,2,3" or ".b64 label".
void append_line(Section& section, std::string_view line) {
  const std::string_view type = line.substr(0, line.find_first_of(" \t"));
  int bytes = 1;
  while (bytes <= 8 && type.substr(2) != std::to_string(bytes * 8)) {
    bytes *= 2;
  }
  if (bytes > 8) {
    throw damage(fmt::format("'{}' is not a size", type));
  }
  for (size_t at = type.size(); at < line.size();) {
    const size_t end = std::min(line.find(',', at), line.size());
    append_item(section, trimmed(line.substr(at, end - at)), bytes);
    at = end + 1;
  }
}

}  // namespace

Error damage(std::string_view what) {
  return Error(fmt::format("the debug information is damaged: {}", what));
}

Section read_section(std::string_view ptx, std::string_view name) {
  Section section;
  for (std::string_view line : split_lines(section_text(ptx, name))) {
    line = trimmed(line.substr(0, line.find("//")));
    if (line.starts_with(".b")) {
      append_line(section, line);
    }
  }
  return section;
}

std::string_view Cursor::take(uint64_t count) {
  if (count > bytes_.size() - offset_) {
    throw damage("it ends too soon");
  }
  offset_ += count;
  return bytes_.substr(offset_ - count, count);
}

std::string_view Cursor::string() {
  const std::string_view text = take(bytes_.substr(offset_).find('\0'));
  take(1);
  return text;
}

uint64_t Cursor::fixed(size_t bytes) {
  uint64_t value = 0;
  int shift = 0;
  for (const unsigned char byte : take(bytes)) {
    value |= uint64_t{byte} << shift;
    shift += 8;
  }
  return value;
}

uint64_t Cursor::leb(bool is_signed) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const uint64_t byte = fixed(1);
    value |= (byte & 0x7f) << shift;
    if ((byte & 0x80) == 0) {
      const bool extend = is_signed && (byte & 0x40) != 0 && shift + 7 < 64;
      return extend ? value | (~uint64_t{0} << (shift + 7)) : value;
    }
  }
  throw damage("a number has more than 64 bits");
}

}  // namespace kernelpad::dwarf
