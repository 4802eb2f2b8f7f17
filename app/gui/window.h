#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "widgets/palette.h"

struct GLFWwindow;

namespace kernelpad::gui {

// The desktop window, with its OpenGL and Dear ImGui contexts. There can be only one.
class Window {
 public:
  // Throws Error if there is no display or no OpenGL 3.3.
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // Returns when a frame is due: after input, `wake` or `seconds`, which may be infinite; and often
  // while `animating`.
  void wait(bool animating, double seconds);
  // From any thread.
  void wake();
  // Asks for the few frames that Dear ImGui needs to lay out a change.
  void settle();

  // Makes input wait for a few frames, while the keyboard moves to or from a dialog.
  void hold_input();

  // The files that were dropped on it since the last call.
  std::vector<std::string> take_dropped_files();
  // Whether the user has asked to close it since the last call.
  bool take_close_request();

  void begin_frame(Theme theme, float zoom);
  void end_frame(const std::string& title);

 private:
  GLFWwindow* handle_ = nullptr;
  std::string title_;
  float scale_ = 0;
  std::atomic<bool> woken_ = false;
  bool was_moving_ = false;
  int frames_due_ = 0;
  int frames_without_input_ = 0;
  std::vector<std::string> dropped_files_;
};

}  // namespace kernelpad::gui
