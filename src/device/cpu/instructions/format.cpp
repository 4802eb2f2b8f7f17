#include "device/cpu/instructions/format.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdio>

#include "device/cpu/alignment.h"

namespace kernelpad::cpu {
namespace {

constexpr int widest_field = 4096;

class Printer {
 public:
  Printer(FormatSource& source, std::string_view format, uint64_t arguments)
      : source_(source), rest_(format), next_argument_(arguments) {}

  Printed print() {
    while (!rest_.empty()) {
      printed_.text += take(rest_.find('%'));
      if (!rest_.empty()) {
        convert();
      }
    }
    return std::move(printed_);
  }

 private:
  struct Field {
    std::string_view flags;
    int width = 0;
    int precision = -1;
    std::string_view length;
  };

  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_any_of(std::string_view characters) {
    return take(rest_.find_first_not_of(characters));
  }

  bool accept(char character) { return rest_.starts_with(character) && !take(1).empty(); }

  uint64_t argument(unsigned bytes) {
    next_argument_ = align_up(next_argument_, bytes) + bytes;
    ++printed_.result;
    return source_.read(next_argument_ - bytes, bytes);
  }

  int take_number() {
    int number = accept('*') ? static_cast<int>(argument(sizeof(int))) : 0;
    const std::string_view digits = take_any_of("0123456789");
    std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
    return std::clamp(number, -widest_field, widest_field);
  }

  // The C library sees only a format that is made here, of checked characters.
  template <typename Value>
  void append(const Field& field, std::string_view conversion, Value value) {
    std::string format = "%";
    format.append(field.flags).append("*.*").append(conversion);
    std::array<char, 2 * widest_field> text;
    const int length = std::snprintf(text.data(), text.size(), format.c_str(), field.width,
                                     field.precision, value);
    printed_.text.append(text.data(), std::clamp<int>(length, 0, text.size() - 1));
  }

  void append_integer(const Field& field, char conversion) {
    if (field.length.empty() || field.length == "h" || field.length == "hh") {
      append(field, std::string(field.length) + conversion,
             static_cast<int>(argument(sizeof(int))));
    } else {
      append(field, std::string("ll") + conversion,
             static_cast<long long>(argument(sizeof(long long))));
    }
  }

  void append_padded(const Field& field, const std::string& text) {
    const std::string padding(std::max<int64_t>(std::abs(field.width) - std::ssize(text), 0), ' ');
    const bool to_the_left = field.width < 0 || field.flags.find('-') != std::string_view::npos;
    printed_.text += to_the_left ? text + padding : padding + text;
  }

  void convert() {
    const std::string_view whole = rest_;
    take(1);
    const Field field = {take_any_of("-+ #0"), take_number(), accept('.') ? take_number() : -1,
                         take_any_of("hlzjt")};
    const std::string_view conversion = take(1);
    const auto is_among = [&](std::string_view kinds) {
      return conversion.find_first_of(kinds) == 0;
    };
    if (is_among("diouxX")) {
      append_integer(field, conversion[0]);
    } else if (is_among("eEfFgGaA")) {
      append(field, conversion, std::bit_cast<double>(argument(sizeof(double))));
    } else if (conversion == "p") {
      append(field, conversion, reinterpret_cast<void*>(argument(sizeof(void*))));
    } else if (conversion == "c") {
      append_padded(field, std::string(1, static_cast<char>(argument(sizeof(int)))));
    } else if (conversion == "s") {
      const uint64_t address = argument(sizeof(char*));
      append_padded(field, address == 0
                               ? "(null)"
                               : source_.string_at(
                                     address, field.precision < 0 ? SIZE_MAX : field.precision));
    } else {
      printed_.text +=
          conversion == "%" ? conversion : whole.substr(0, whole.size() - rest_.size());
    }
  }

  FormatSource& source_;
  std::string_view rest_;
  uint64_t next_argument_;
  Printed printed_;
};

}  // namespace

std::string FormatSource::string_at(uint64_t address, size_t most) {
  std::string text;
  while (text.size() < most) {
    const char character = static_cast<char>(read(address + text.size(), 1));
    if (character == '\0') {
      break;
    }
    text += character;
  }
  return text;
}

Printed print(FormatSource& source, uint64_t format, uint64_t arguments) {
  if (format == 0) {
    return {.result = -1};
  }
  return Printer(source, source.string_at(format), arguments).print();
}

}  // namespace kernelpad::cpu
