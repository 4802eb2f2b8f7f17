#include "window.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "support/error.h"
#include "widgets/theme.h"

namespace kernelpad::gui {
namespace {

constexpr int frames_to_settle = 5;
constexpr int frames_to_move_keyboard = 3;
constexpr double animation_step = 1.0 / 30;  // seconds

Error glfw_error(std::string_view action) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  return Error(fmt::format("cannot {} ({}); `kernelpad run FILE` needs no window", action,
                           cause != nullptr ? cause : "no cause given"));
}

GLFWwindow* create_window() {
  int width = 1440;
  int height = 900;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    int free_width = 0;
    int free_height = 0;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &free_width, &free_height);
    const float scale = ImGui_ImplGlfw_GetContentScaleForMonitor(monitor);
    width = std::min(static_cast<int>(static_cast<float>(width) * scale), free_width);
    height = std::min(static_cast<int>(static_cast<float>(height) * scale), free_height);
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Kernelpad");
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "kernelpad");
  return glfwCreateWindow(width, height, "Kernelpad", nullptr, nullptr);
}

// Whether Dear ImGui is waiting for time to pass: for a tooltip, a drag or a repeating key.
bool is_timing() {
  const ImGuiContext& context = *GImGui;
  const bool tooltip_due = context.HoverItemDelayId != 0 && context.HoverItemDelayTimer < 1;
  const bool key_held = std::ranges::any_of(context.IO.KeysData, [](const ImGuiKeyData& key) {
    return key.Down && key.DownDuration < 1;
  });
  const bool dimming = context.DimBgRatio > 0 && context.DimBgRatio < 1;
  return tooltip_due || key_held || dimming || ImGui::IsAnyMouseDown();
}

// A frame has one state of Ctrl and Shift for all its input. So input waits for the next frame from
// the point where they change after a press, or a quick Ctrl+S could arrive as a plain S.
std::vector<ImGuiInputEvent> hold_back_input(bool all) {
  ImVector<ImGuiInputEvent>& queue = GImGui->InputEventsQueue;
  const auto is_modifier = [](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key && (event.Key.Key & ImGuiMod_Mask_) != 0;
  };
  const auto is_press = [&](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Text ||
           (event.Type == ImGuiInputEventType_Key && event.Key.Down && !is_modifier(event) &&
            !ImGui::IsLRModKey(event.Key.Key));
  };
  auto* change =
      all ? queue.begin()
          : std::find_if(std::ranges::find_if(queue, is_press), queue.end(), is_modifier);
  std::vector<ImGuiInputEvent> held(change, queue.end());
  queue.shrink(static_cast<int>(change - queue.begin()));
  return held;
}

}  // namespace

Window::Window() {
  // Looking for a Wayland server that is not there prints an error.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
  if (glfwInit() == GLFW_FALSE) {
    throw glfw_error("reach a display");
  }
  handle_ = create_window();
  if (handle_ == nullptr) {
    throw glfw_error("open a window with OpenGL 3.3");
  }
  glfwSetWindowSizeLimits(handle_, 800, 500, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowUserPointer(handle_, this);
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    static_cast<Window*>(glfwGetWindowUserPointer(handle))
        ->dropped_files_.assign(paths, paths + count);
  });
  glfwMakeContextCurrent(handle_);
  glfwSwapInterval(1);

  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigInputTextCursorBlink = false;  // blinking would need frames while idle
  GImGui->ConfigNavWindowingKeyNext = ImGuiKey_None;
  GImGui->ConfigNavWindowingKeyPrev = ImGuiKey_None;
  ImGui_ImplGlfw_InitForOpenGL(handle_, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  settle();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::wait(bool animating, double seconds) {
  // The last step of an animation or a delay can bring something new, which must be laid out.
  const bool moving = animating || is_timing();
  if (std::exchange(was_moving_, moving) && !moving) {
    settle();
  }
  if (frames_due_ > 0) {
    --frames_due_;
    glfwPollEvents();
  } else if (moving) {
    glfwWaitEventsTimeout(animation_step);
  } else if (std::isfinite(seconds)) {
    glfwWaitEventsTimeout(seconds);
    settle();
  } else {
    glfwWaitEvents();
    settle();
  }
  // Dear ImGui takes fast input a little at a time.
  if (woken_.exchange(false) || !GImGui->InputEventsQueue.empty()) {
    settle();
  }
}

void Window::wake() {
  woken_ = true;
  glfwPostEmptyEvent();
}

void Window::settle() {
  frames_due_ = frames_to_settle;
}

void Window::hold_input() {
  frames_without_input_ = frames_to_move_keyboard;
  settle();
}

std::vector<std::string> Window::take_dropped_files() {
  return std::exchange(dropped_files_, {});
}

bool Window::take_close_request() {
  const bool requested = glfwWindowShouldClose(handle_) == GLFW_TRUE;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  return requested;
}

void Window::begin_frame(Theme theme, float zoom) {
  if (const float scale = zoom * ImGui_ImplGlfw_GetContentScaleForWindow(handle_);
      scale != scale_ || theme != current_theme()) {
    scale_ = scale;
    apply_theme(theme, scale);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  const std::vector<ImGuiInputEvent> held = hold_back_input(frames_without_input_ > 0);
  frames_without_input_ = std::max(frames_without_input_ - 1, 0);
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : held) {
    GImGui->InputEventsQueue.push_back(event);
  }
}

void Window::end_frame(const std::string& title) {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(handle_);
  if (title != title_) {
    title_ = title;
    glfwSetWindowTitle(handle_, title.c_str());
  }
}

}  // namespace kernelpad::gui
