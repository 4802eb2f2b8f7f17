#pragma once

#include <span>
#include <vector>

#include "device/device.h"
#include "run/inspection/query.h"
#include "run/layout.h"

namespace kernelpad {

// A buffer on a device, and what is known of its elements.
struct Contents {
  Device& device;
  const Type& type;
  uint64_t count = 0;
  Address address = 0;
  Address marks = 0;                  // from the checks, a byte for each element; 0 if none failed
  uint16_t poison = 0;                // not 0 if elements that hold it count as unwritten
  bool narrow_poison_counts = false;  // even in an integer that may be a real result
};

// The scalar that starts at this offset in an element, with no repeats. Throws Error.
ScalarField scalar_at(const Type& type, uint64_t offset);

// Brings one scalar of a buffer's elements to the host, a stretch at a time.
class Scanner {
 public:
  static constexpr uint64_t longest_stretch = 2048;

  // Values are 0 where they are unwritten or not finite.
  struct Stretch {
    std::span<const double> values;
    std::span<const uint8_t> marks;
    uint8_t all_marks = 0;
  };

  // It reads ahead as far as the element `read_ahead_to`, since a GPU makes many small reads slow.
  Scanner(const Contents& contents, uint64_t offset, uint64_t read_ahead_to);

  // Turns to another scalar of the same elements.
  void select(uint64_t offset) { scalar_ = scalar_at(contents_.type, offset); }

  // Valid until the next call.
  Stretch read(uint64_t first, uint64_t count);

 private:
  void fetch(uint64_t first, uint64_t count);
  template <typename Stored>
  uint8_t decode(const std::byte* scalars, uint64_t first, uint64_t count);

  const Contents& contents_;
  ScalarField scalar_;
  uint64_t read_ahead_to_;
  uint64_t fetched_first_ = 0;
  uint64_t fetched_count_ = 0;
  std::vector<std::byte> fetched_bytes_;
  std::vector<uint8_t> fetched_marks_;
  std::vector<double> values_ = std::vector<double>(longest_stretch);
  std::vector<uint8_t> marks_ = std::vector<uint8_t>(longest_stretch);
};

}  // namespace kernelpad
