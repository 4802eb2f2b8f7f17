#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiment/patch.h"
#include "model/form/reading.h"

namespace kernelpad::gui {

// What the form remembers between frames.
struct FormState {
  // Edits in a row to one value. Each starts again from the text before the first, so that what
  // is half typed on the way cannot cost the value its place or its layout.
  struct Gesture {
    patch::Path path;
    std::string before;
    std::string after;
  };

  int document = 0;
  uint64_t revision = 0;  // of the text that was read
  Reading reading;
  Gesture gesture;
  std::map<std::string, std::vector<std::string>> stops;  // each var's slider
  std::optional<patch::Path> reveal;                      // a fold to open and scroll to
  patch::Path active;                                     // the field that had the keyboard
  int active_frame = 0;                                   // and the last frame in which it did
  std::string typed;                                      // what it holds
};

}  // namespace kernelpad::gui
