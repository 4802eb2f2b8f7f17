#pragma once

namespace kernelpad::gui {

// What the Buffers tab shows, and what it has fetched.
class BufferViews {};

}  // namespace kernelpad::gui
