#include "model/buffers/labels.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace kernelpad::gui::buffers {
namespace {

constexpr int most_ticks = 100;
constexpr size_t most_digits = 15;  // which every double has right

// With no plus sign or leading zero in the exponent.
std::string with_digits(double value, size_t digits) {
  const std::string words = fmt::format("{:.{}g}", value, digits);
  const size_t letter = words.find('e');
  return letter == std::string::npos
             ? words
             : fmt::format("{}e{}", words.substr(0, letter), std::stoi(words.substr(letter + 1)));
}

// 1, 2 or 5 times a power of ten.
double round_step(double gap) {
  const double power = std::pow(10.0, std::floor(std::log10(gap)));
  for (const double multiple : {1.0, 2.0, 5.0}) {
    if (multiple * power >= gap) {
      return multiple * power;
    }
  }
  return 10 * power;
}

double error_of(const ValueTicks::Tick& tick) {
  double read = 0;
  std::from_chars(tick.label.c_str(), tick.label.c_str() + tick.label.size(), read);
  return std::abs(read - tick.value);
}

}  // namespace

std::string short_number(double value, size_t characters) {
  std::string words;
  for (size_t digits = std::clamp<size_t>(characters, 1, most_digits); digits > 0; --digits) {
    words = with_digits(value, digits);
    if (words.size() <= characters) {
      break;
    }
  }
  return words;
}

ValueTicks value_ticks(double least, double most, double gap, size_t characters) {
  const double step = round_step(gap);
  const double first = std::ceil(least / step);
  ValueTicks result;
  for (int tick = 0; tick < most_ticks && (first + tick) * step <= most; ++tick) {
    const double value = (first + tick) * step;
    result.ticks.push_back({value, short_number(value, characters)});
  }
  if (std::ranges::any_of(result.ticks,
                          [&](const auto& tick) { return error_of(tick) > step / 10; })) {
    result.base = with_digits(result.ticks.front().value, most_digits);
    for (size_t tick = 0; tick < result.ticks.size(); ++tick) {
      result.ticks[tick].label =
          '+' + short_number(static_cast<double>(tick) * step, characters - 1);
    }
  }
  return result;
}

std::vector<uint64_t> index_ticks(const Axis& axis, double gap) {
  const uint64_t step = std::bit_ceil(static_cast<uint64_t>(std::ceil(gap / axis.scale)));
  const Interval visible = axis.visible();
  std::vector<uint64_t> ticks;
  for (uint64_t tick = (visible.first + step - 1) / step * step; tick < visible.end; tick += step) {
    ticks.push_back(tick);
  }
  return ticks;
}

}  // namespace kernelpad::gui::buffers
