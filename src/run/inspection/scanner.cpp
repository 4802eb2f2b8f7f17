#include "run/inspection/scanner.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

namespace kernelpad {
namespace {

constexpr uint64_t fetch_bytes = 1 << 20;

struct Bfloat16 {
  uint16_t bits;

  explicit operator double() const { return std::bit_cast<float>(uint32_t{bits} << 16); }
};

template <size_t bytes>
using Bits = std::tuple_element_t<std::countr_zero(bytes),
                                  std::tuple<uint8_t, uint16_t, uint32_t, uint64_t>>;

// Calls `use` with a value of the C++ type that stores the scalar.
template <typename Use>
auto with_stored_type(const ScalarField& scalar, Use use) {
  const bool is_signed = scalar.kind == TypeKind::signed_integer;
  switch (scalar.kind) {
    case TypeKind::half:
      return use(_Float16{});
    case TypeKind::bfloat16:
      return use(Bfloat16{});
    case TypeKind::floating:
      return scalar.bytes == sizeof(float) ? use(float{}) : use(double{});
    default:
      break;
  }
  switch (scalar.bytes) {
    case 1:
      return is_signed ? use(int8_t{}) : use(uint8_t{});
    case 2:
      return is_signed ? use(int16_t{}) : use(uint16_t{});
    case 4:
      return is_signed ? use(int32_t{}) : use(uint32_t{});
    default:
      return is_signed ? use(int64_t{}) : use(uint64_t{});
  }
}

}  // namespace

ScalarField scalar_at(const Type& type, uint64_t offset) {
  for (const ScalarField& field : scalar_fields(type)) {
    uint64_t rest = offset - field.offset;
    for (const ScalarField::Repeat& repeat : field.repeats) {
      rest -= std::min(rest / repeat.stride, repeat.count - 1) * repeat.stride;
    }
    if (rest == 0) {
      return {field.kind, field.bytes, offset};
    }
  }
  throw Error(fmt::format("{} has no scalar at byte {}", type.spelling, offset));
}

Scanner::Scanner(const Contents& contents, uint64_t offset, uint64_t read_ahead_to)
    : contents_(contents),
      scalar_(scalar_at(contents.type, offset)),
      read_ahead_to_(read_ahead_to) {}

void Scanner::fetch(uint64_t first, uint64_t count) {
  const uint64_t stride = contents_.type.bytes;
  const uint64_t ahead = std::min(fetch_bytes / stride, std::max(read_ahead_to_, first) - first);
  fetched_first_ = first;
  fetched_count_ = std::max(count, ahead);
  fetched_bytes_.resize(fetched_count_ * stride);
  fetched_marks_.resize(fetched_count_);
  contents_.device.read(fetched_bytes_, contents_.address + first * stride);
  if (contents_.marks != 0) {
    contents_.device.read(std::as_writable_bytes(std::span(fetched_marks_)),
                          contents_.marks + first);
  }
}

Scanner::Stretch Scanner::read(uint64_t first, uint64_t count) {
  if (first < fetched_first_ || first + count > fetched_first_ + fetched_count_) {
    fetch(first, count);
  }
  const uint64_t skipped = first - fetched_first_;
  const std::byte* scalars =
      fetched_bytes_.data() + skipped * contents_.type.bytes + scalar_.offset;
  std::copy_n(fetched_marks_.data() + skipped, count, marks_.data());
  const uint8_t all_marks = with_stored_type(
      scalar_, [&]<typename Stored>(Stored) { return decode<Stored>(scalars, first, count); });
  return {{values_.data(), count}, {marks_.data(), count}, all_marks};
}

template <typename Stored>
uint8_t Scanner::decode(const std::byte* scalars, uint64_t first, uint64_t count) {
  using Raw = Bits<sizeof(Stored)>;
  const uint64_t stride = contents_.type.bytes;
  const bool unmistakable = is_real(scalar_.kind) || scalar_.kind == TypeKind::boolean ||
                            sizeof(Stored) > 2 || contents_.narrow_poison_counts;
  const uint8_t poison_mark = contents_.poison != 0 && unmistakable ? mark::unwritten : 0;
  const uint64_t pattern = contents_.poison * 0x0001000100010001;
  const std::array<Raw, 2> poisons = {static_cast<Raw>(pattern),
                                      static_cast<Raw>(std::rotr(pattern, 8))};
  const uint64_t parity = first * stride + scalar_.offset;

  double* values = values_.data();
  uint8_t* marks = marks_.data();
  uint8_t all_marks = 0;
  const auto loop = [&](auto step) {
    for (uint64_t index = 0; index < count; ++index) {
      Raw raw = 0;
      std::memcpy(&raw, scalars + index * step, sizeof(raw));
      const auto value = static_cast<double>(std::bit_cast<Stored>(raw));
      const bool odd = ((parity + index * step) & 1) != 0;
      const uint8_t found =
          marks[index] | (raw == (odd ? poisons[1] : poisons[0]) ? poison_mark : 0);
      const bool written = (found & mark::unwritten) == 0;
      const bool finite = std::abs(value) <= std::numeric_limits<double>::max();
      marks[index] = found | (written && !finite ? mark::not_finite : 0);
      values[index] = written && finite ? value : 0;
      all_marks |= marks[index];
    }
  };
  // A step that is known at compile time lets the loop use vector instructions.
  if (stride == sizeof(Stored)) {
    loop(std::integral_constant<uint64_t, sizeof(Stored)>());
  } else {
    loop(stride);
  }
  return all_marks;
}

}  // namespace kernelpad
