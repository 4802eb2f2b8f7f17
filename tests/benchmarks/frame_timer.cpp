// Preloaded into kernelpad-gui, to time the program as it ships. For each frame it adds a line to
// $KERNELPAD_SCREEN, in milliseconds:
//   SHOWN BUILD_CPU BUILD_WALL WHOLE_WALL
// Building runs from the start of the frame until its triangles go to OpenGL. SHOWN is the
// monotonic clock after the swap.
#include <cstdlib>
#include <ctime>
#include <fstream>

#include <dlfcn.h>
#include <imgui.h>

struct GLFWwindow;

namespace {

struct Frame {
  double start_cpu = 0;
  double start_wall = 0;
  double build_cpu = 0;
  double build_wall = 0;
} frame;

double now(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

template <typename... Arguments>
void call_real(const char* symbol, Arguments... arguments) {
  reinterpret_cast<void (*)(Arguments...)>(dlsym(RTLD_NEXT, symbol))(arguments...);
}

// The window's workers have no use for this library.
[[gnu::constructor]] void stay_in_this_process() {
  unsetenv("LD_PRELOAD");
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): they stand in for the libraries' functions.
#pragma GCC visibility push(default)

void ImGui_ImplGlfw_NewFrame() {
  frame = {now(CLOCK_THREAD_CPUTIME_ID), now(CLOCK_MONOTONIC)};
  call_real("_Z23ImGui_ImplGlfw_NewFramev");
}

void ImGui_ImplOpenGL3_RenderDrawData(ImDrawData* data) {
  frame.build_cpu = now(CLOCK_THREAD_CPUTIME_ID) - frame.start_cpu;
  frame.build_wall = now(CLOCK_MONOTONIC) - frame.start_wall;
  call_real("_Z32ImGui_ImplOpenGL3_RenderDrawDataP10ImDrawData", data);
}

extern "C" void glfwSwapBuffers(GLFWwindow* window) {
  call_real("glfwSwapBuffers", window);
  const double shown = now(CLOCK_MONOTONIC);
  std::ofstream(std::getenv("KERNELPAD_SCREEN"), std::ios::app)
      << std::fixed << shown << ' ' << frame.build_cpu << ' ' << frame.build_wall << ' '
      << shown - frame.start_wall << '\n';
}

#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
