#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/buffers/camera.h"

// Where rulers have their ticks, and numbers in little room.
namespace kernelpad::gui::buffers {

// Rounded to fit, though never to fewer than one digit: "3.142", "5.4e8".
std::string short_number(double value, size_t characters);

struct ValueTicks {
  struct Tick {
    double value = 0;
    std::string label;
  };

  std::vector<Tick> ticks;
  // Where the values are too close for short labels to tell apart, each label is the distance from
  // this number. Otherwise it is empty.
  std::string base;
};

// Round numbers from `least` to `most`, at least `gap` apart.
ValueTicks value_ticks(double least, double most, double gap, size_t characters);

// Indices on screen that are multiples of a power of two, as the edges of warps and tiles are, and
// at least `gap` pixels apart.
std::vector<uint64_t> index_ticks(const Axis& axis, double gap);

}  // namespace kernelpad::gui::buffers
