#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include <emmintrin.h>

namespace kernelpad::cpu {

constexpr unsigned group_lanes = 16;  // what one turn of a vector loop covers
constexpr unsigned warp_lanes = 32;
constexpr unsigned wave_lanes = 256;  // what one dispatch covers
constexpr unsigned wave_groups = wave_lanes / group_lanes;
constexpr unsigned wave_warps = wave_lanes / warp_lanes;

using GroupSet = uint16_t;  // a bit for each group of a wave
constexpr GroupSet all_groups = 0xFFFF;

// The positions of a word's set bits, lowest first, for a range-based loop.
struct Bits {
  uint64_t word;

  Bits begin() const { return *this; }
  static Bits end() { return {0}; }
  unsigned operator*() const { return std::countr_zero(word); }
  void operator++() { word &= word - 1; }
  bool operator==(const Bits&) const = default;
};

// A full wave takes a path with few branches, which leaves the processor's branch history for
// predicting the next op.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_group(GroupSet groups, Visit visit) {
  if (groups != all_groups) {
    for (const size_t group : Bits{groups}) {
      visit(group);
    }
    return;
  }
#pragma GCC unroll 4
  for (size_t group = 0; group < wave_groups; ++group) {
    visit(group);
  }
}

// A set of a wave's lanes.
struct Mask {
  std::array<uint64_t, wave_lanes / 64> words = {};

  static Mask first(unsigned count) {
    Mask mask;
    for (unsigned word = 0; word * 64 < count; ++word) {
      mask.words[word] = count - word * 64 >= 64 ? UINT64_MAX : (uint64_t{1} << count % 64) - 1;
    }
    return mask;
  }

  static Mask of_lane(unsigned lane) {
    Mask mask;
    mask.add(lane);
    return mask;
  }

  static Mask of_warp(unsigned warp, uint32_t lanes) {
    Mask mask;
    mask.words[warp / 2] = uint64_t{lanes} << (warp % 2 * warp_lanes);
    return mask;
  }

  // `flags` has a byte for each lane, which is 0 or 1. Only `groups` are read.
  static Mask of_flags(const uint8_t* flags, GroupSet groups) {
    const auto group = [&](unsigned index) -> uint64_t {
      const __m128i* bytes = reinterpret_cast<const __m128i*>(flags) + index;
      return (groups >> index & 1) != 0
                 ? _mm_movemask_epi8(_mm_slli_epi16(_mm_loadu_si128(bytes), 7))
                 : 0;
    };
    const auto word = [&](unsigned first) {
      return group(first) | group(first + 1) << 16 | group(first + 2) << 32 |
             group(first + 3) << 48;
    };
    return {{word(0), word(4), word(8), word(12)}};
  }

  uint16_t group(unsigned index) const { return part<uint16_t>(index); }
  uint32_t warp(unsigned index) const { return part<uint32_t>(index); }
  bool has(unsigned lane) const { return (words[lane / 64] >> lane % 64 & 1) != 0; }
  void add(unsigned lane) { words[lane / 64] |= uint64_t{1} << lane % 64; }
  bool empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }

  unsigned count() const {
    unsigned total = 0;
    for (const uint64_t word : words) {
      total += std::popcount(word);
    }
    return total;
  }

  // Those that have a lane, and those that have all of theirs.
  GroupSet groups() const { return ~groups_equal_to(0); }
  GroupSet whole_groups() const { return groups_equal_to(-1); }

  // The mask must not be empty.
  unsigned lowest() const {
    const unsigned index = std::countr_zero(groups());
    return index * group_lanes + std::countr_zero(group(index));
  }

  template <typename Visit>
  [[gnu::always_inline]] void for_each(Visit visit) const {
    for (unsigned word = 0; word < words.size(); ++word) {
      for (const unsigned bit : Bits{words[word]}) {
        visit(word * 64 + bit);
      }
    }
  }

  Mask operator&(const Mask& other) const {
    return combined(other, [](uint64_t left, uint64_t right) { return left & right; });
  }
  Mask operator|(const Mask& other) const {
    return combined(other, [](uint64_t left, uint64_t right) { return left | right; });
  }
  Mask operator-(const Mask& other) const {
    return combined(other, [](uint64_t left, uint64_t right) { return left & ~right; });
  }
  bool operator==(const Mask& other) const {
    return combined(other, [](uint64_t left, uint64_t right) { return left ^ right; }).empty();
  }

 private:
  GroupSet groups_equal_to(int16_t bits) const {
    const auto* halves = reinterpret_cast<const __m128i*>(words.data());
    const __m128i low = _mm_cmpeq_epi16(_mm_loadu_si128(halves), _mm_set1_epi16(bits));
    const __m128i high = _mm_cmpeq_epi16(_mm_loadu_si128(halves + 1), _mm_set1_epi16(bits));
    return _mm_movemask_epi8(_mm_packs_epi16(low, high));
  }

  template <typename Part>
  Part part(unsigned index) const {
    Part bits;
    std::memcpy(&bits, reinterpret_cast<const char*>(words.data()) + index * sizeof(Part),
                sizeof(Part));
    return bits;
  }

  template <typename Combine>
  Mask combined(const Mask& other, Combine combine) const {
    return {{combine(words[0], other.words[0]), combine(words[1], other.words[1]),
             combine(words[2], other.words[2]), combine(words[3], other.words[3])}};
  }
};

}  // namespace kernelpad::cpu
