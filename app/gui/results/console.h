#pragma once

namespace kernelpad::gui {

// The printf and Log tabs' filters and selections.
struct ResultViews {};

}  // namespace kernelpad::gui
