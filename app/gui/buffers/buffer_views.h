#pragma once

#include <memory>

namespace kernelpad::gui {

namespace buffers {
struct State;
}

// What the Buffers tab shows, and what it has fetched. It must be made and destroyed while the
// window's OpenGL context is current.
class BufferViews {
 public:
  BufferViews();
  ~BufferViews();

  buffers::State& state() const { return *state_; }

 private:
  std::unique_ptr<buffers::State> state_;
};

}  // namespace kernelpad::gui
