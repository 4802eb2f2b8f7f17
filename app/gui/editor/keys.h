#pragma once

#include <span>
#include <vector>

#include "editor/view.h"

namespace kernelpad::gui::editing {

// Something that both a key and the Edit menu can do to a view.
struct Binding {
  enum class Reach {
    code,
    fields_too,  // also in the find bar
    window,      // also when no text field has the keyboard
  };

  const char* name;
  std::vector<ImGuiKeyChord> keys;
  void (*run)(View&);
  Reach reach = Reach::code;
  bool (*enabled)(const Text&) = [](const Text&) { return true; };
  bool in_menu = true;
};

std::span<const Binding> bindings();
void run_binding(const Binding& binding, View& view);

// Acts on this frame's keys and characters, in the order in which they came.
void take_keys(View& view);

}  // namespace kernelpad::gui::editing
