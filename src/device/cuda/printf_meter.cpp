#include "device/cuda/printf_meter.h"

#include "support/text.h"

namespace kernelpad::cuda {
namespace {

constexpr std::string_view real_name = "vprintf";

constexpr std::string_view meter_code =
#include "printf_meter.inc"
    ;

// Not part of a longer name, nor of a file's.
bool is_whole_word(std::string_view text, size_t start, size_t end) {
  const auto joins = [](char character) {
    return is_identifier_character(character) ||
           std::string_view("$%./\"").find(character) != std::string_view::npos;
  };
  return (start == 0 || !joins(text[start - 1])) && (end == text.size() || !joins(text[end]));
}

// Turns vprintf's declaration, if `text` ends inside it, into a forward declaration.
void drop_extern(std::string& text) {
  constexpr std::string_view keyword = ".extern";
  const size_t statement = text.rfind(';') + 1;
  if (const size_t at = text.find(keyword, statement); at != std::string::npos) {
    text.erase(at, keyword.size());
  }
}

}  // namespace

std::string with_printf_meter(std::string_view ptx) {
  std::string metered;
  size_t copied = 0;
  for (size_t at = ptx.find(real_name); at != ptx.npos; at = ptx.find(real_name, at + 1)) {
    if (is_whole_word(ptx, at, at + real_name.size())) {
      metered += ptx.substr(copied, at - copied);
      drop_extern(metered);
      metered += "kernelpad_printf";
      copied = at + real_name.size();
    }
  }
  return metered.append(ptx.substr(copied)).append(meter_code);
}

}  // namespace kernelpad::cuda
