#include "run/scalars.h"

#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "run/layout.h"
#include "support/text.h"

namespace kernelpad {
namespace {

struct IntegerRange {
  int64_t least = 0;
  uint64_t most = 0;
};

IntegerRange integer_range(const Type& type) {
  const uint64_t all_ones = ~uint64_t{0} >> (64 - 8 * type.bytes);
  const auto most_negative = static_cast<int64_t>(~(all_ones >> 1));
  switch (type.kind) {
    case TypeKind::boolean:
      return {0, 1};
    case TypeKind::signed_integer:
      return {most_negative, all_ones >> 1};
    case TypeKind::any_integer:
      return {most_negative, all_ones};
    default:
      return {0, all_ones};
  }
}

uint64_t real_bits(const Type& type, double value) {
  if (type.kind == TypeKind::half) {
    return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
  }
  const auto single = std::bit_cast<uint32_t>(static_cast<float>(value));
  if (type.kind == TypeKind::bfloat16) {
    const uint32_t to_nearest_even = 0x7FFF + ((single >> 16) & 1);
    return (single + to_nearest_even) >> 16;
  }
  return type.bytes == sizeof(float) ? single : std::bit_cast<uint64_t>(value);
}

double as_double(const Scalar& scalar) {
  return std::visit([](auto value) { return static_cast<double>(value); }, scalar);
}

}  // namespace

std::optional<uint64_t> encode_scalar(const Type& type, Number value) {
  if (is_real(type.kind)) {
    const double real = real_of(value);
    const uint64_t bits = real_bits(type, real);
    const double stored = as_double(decode_scalar(type.kind, type.bytes, bits));
    const bool lost = std::isinf(stored) != std::isinf(real) || (stored == 0) != (real == 0);
    return lost ? std::nullopt : std::optional(bits);
  }
  const std::optional<int64_t> whole = whole_of(value);
  const IntegerRange range = integer_range(type);
  if (!whole || *whole < range.least || std::cmp_greater(*whole, range.most)) {
    return std::nullopt;
  }
  return static_cast<uint64_t>(*whole);
}

Scalar decode_scalar(TypeKind kind, uint64_t bytes, uint64_t bits) {
  const uint64_t unused = 64 - 8 * bytes;
  switch (kind) {
    case TypeKind::half:
      return static_cast<float>(std::bit_cast<_Float16>(static_cast<uint16_t>(bits)));
    case TypeKind::bfloat16:
      return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
    case TypeKind::floating:
      return bytes == sizeof(float) ? Scalar(std::bit_cast<float>(static_cast<uint32_t>(bits)))
                                    : Scalar(std::bit_cast<double>(bits));
    case TypeKind::signed_integer:
      return static_cast<int64_t>(bits << unused) >> unused;
    default:
      return bits;
  }
}

std::string range_of(const Type& type) {
  if (is_real(type.kind)) {
    return "has no value near it";
  }
  const IntegerRange range = integer_range(type);
  return fmt::format("holds whole numbers from {} to {}", grouped(range.least),
                     grouped(range.most));
}

}  // namespace kernelpad
