#pragma once

#include <string>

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

  // Returns when a frame is due: after input or `wake`, and often while `animating`.
  void wait(bool animating);
  // From any thread.
  static void wake();
  // Asks for the few frames that Dear ImGui needs to lay out a change.
  void settle();

  // Whether the user has asked to close it since the last call.
  bool take_close_request();

  void begin_frame(float zoom);
  void end_frame(const std::string& title);

 private:
  GLFWwindow* handle_ = nullptr;
  std::string title_;
  float scale_ = 0;
  int frames_due_ = 0;
};

}  // namespace kernelpad::gui
