#pragma once

namespace kernelpad::gui {

// What the form remembers between frames.
struct FormState {};

}  // namespace kernelpad::gui
