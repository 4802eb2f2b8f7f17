#include "model/document.h"

#include <algorithm>
#include <filesystem>

namespace kernelpad::gui {
namespace {

size_t text_begin(const std::string& bytes) {
  return bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

bool is_crlf(const std::string& bytes, size_t at) {
  return bytes[at] == '\r' && bytes[at + 1] == '\n';
}

size_t byte_offset(const std::string& bytes, size_t shown_offset) {
  size_t at = text_begin(bytes);
  for (; shown_offset > 0; --shown_offset) {
    at += is_crlf(bytes, at) ? 2 : 1;
  }
  return at;
}

}  // namespace

std::string Document::name() const {
  return std::filesystem::path(path).filename();
}

bool Document::is_text() const {
  return !path.ends_with(".cubin") && !path.ends_with(".fatbin") &&
         bytes.find('\0') == std::string::npos;
}

std::string shown_text(const std::string& bytes) {
  std::string shown;
  shown.reserve(bytes.size());
  for (size_t at = text_begin(bytes); at < bytes.size(); ++at) {
    if (!is_crlf(bytes, at)) {
      shown += bytes[at];
    }
  }
  return shown;
}

std::string edited_bytes(const std::string& bytes, const std::string& shown) {
  const std::string old = shown_text(bytes);
  const auto [old_begin, new_begin] = std::ranges::mismatch(old, shown);
  const auto [old_end, new_end] = std::mismatch(old.rbegin(), std::reverse_iterator(old_begin),
                                                shown.rbegin(), std::reverse_iterator(new_begin));
  const size_t first_line = bytes.find('\n');
  const bool crlf =
      first_line != std::string::npos && first_line > 0 && is_crlf(bytes, first_line - 1);

  std::string result = bytes.substr(0, byte_offset(bytes, old_begin - old.begin()));
  for (const char character : std::string_view(new_begin, new_end.base())) {
    if (character == '\n' && crlf) {
      result += '\r';
    }
    result += character;
  }
  return result.append(bytes, byte_offset(bytes, old_end.base() - old.begin()));
}

}  // namespace kernelpad::gui
