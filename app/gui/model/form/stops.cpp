#include "model/form/stops.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "experiment/size_expression.h"
#include "experiment/tokens.h"
#include "model/fields.h"

namespace kernelpad::gui {
namespace {

using Stops = std::map<Number, std::string>;

// Past these, a range around the value would overflow.
constexpr double largest_whole = 0x1p58;
constexpr double largest_real = 1e300;

std::optional<Number> constant_value(const Node& var) {
  if (var.kind == Node::Kind::integer) {
    return var.integer;
  }
  if (var.kind == Node::Kind::real) {
    return var.real;
  }
  try {
    return evaluate_size_expression(var.string,
                                    [](const std::string& name) -> Number { throw Error(name); });
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool is_power_of_two(const Node& var) {
  const auto tokens = split_tokens(var.string);
  return tokens.size() == 3 && tokens[0].text == "1" && tokens[1].text == "<<";
}

Stops power_stops(int64_t value) {
  Stops stops;
  const int last = std::max<int>(std::bit_width(static_cast<uint64_t>(value)) + 3, 10);
  for (int shift = 0; shift <= last; ++shift) {
    stops[int64_t{1} << shift] = fmt::format("\"1 << {}\"", shift);
  }
  return stops;
}

// Every number up to 16, and then eight to each doubling.
Stops whole_stops(int64_t value) {
  const uint64_t last = std::max<uint64_t>(std::bit_ceil<uint64_t>(std::abs(value) * 4), 16);
  Stops stops;
  for (uint64_t size = value > 0 ? 1 : 0; size <= last;
       size += std::max<uint64_t>(std::bit_floor(size) / 8, 1)) {
    const auto stop = static_cast<int64_t>(size);
    stops[stop] = std::to_string(stop);
    if (value < 0) {
      stops[-stop] = std::to_string(-stop);
    }
  }
  return stops;
}

// A hundred steps from 0 to the first of 1, 2, 5, 10 and so on that is twice the value or more.
Stops real_stops(double value) {
  const double reach = std::abs(value) < 1 / largest_real ? 1 : 2 * std::abs(value);
  const double decade = std::pow(10, std::floor(std::log10(reach)));
  double last = 10 * decade;
  for (const double factor : {5, 2, 1}) {
    last = factor * decade >= reach ? factor * decade : last;
  }
  Stops stops;
  for (int step = value > 0 ? 0 : -100; step <= 100; ++step) {
    const std::string digits = fmt::format("{:.6g}", last * step / 100);
    const bool looks_whole = digits.find_first_of(".e") == std::string::npos;
    stops[std::stod(digits)] = looks_whole ? digits + ".0" : digits;
  }
  return stops;
}

}  // namespace

std::vector<std::string> slider_stops(const Node& var, const std::string& toml) {
  const std::optional<Number> value = constant_value(var);
  if (!value) {
    return {};
  }
  const int64_t* whole = std::get_if<int64_t>(&*value);
  const double size = std::abs(real_of(*value));
  if (std::isnan(size) || size > (whole != nullptr ? largest_whole : largest_real)) {
    return {};
  }
  Stops stops;
  if (whole == nullptr) {
    stops = real_stops(real_of(*value));
  } else {
    stops = is_power_of_two(var) ? power_stops(*whole) : whole_stops(*whole);
  }
  stops[*value] = spelling(var, toml);
  std::vector<std::string> spelt;
  std::ranges::transform(stops, std::back_inserter(spelt), &Stops::value_type::second);
  return spelt;
}

}  // namespace kernelpad::gui
