#pragma once

#include <optional>
#include <span>
#include <string>

#include "buffers/state.h"

// Single elements, which are fetched a page at a time, and their values as text.
namespace kernelpad::gui::buffers {

struct Element {
  std::span<const std::byte> bytes;  // they last until the frame ends
  uint8_t marks = 0;

  Scalar value(const Member& member) const;
  // Its own marks, with not_finite only if it is this member that is.
  uint8_t marks_of(const Member& member) const;
  // Every digit, or "unwritten".
  std::string text(const Member& member) const;
  // As many digits as fit.
  std::string text(const Member& member, size_t characters) const;
};

// Nothing until it has arrived.
std::optional<Element> find_element(const Scene& scene, uint64_t index, bool before);
void prefetch_element(const Scene& scene, uint64_t index);

// "c[3, 4] = 1.5", with every channel for a pixel.
std::string describe_element(const Scene& scene, uint64_t index);

double as_double(const Scalar& value);

}  // namespace kernelpad::gui::buffers
