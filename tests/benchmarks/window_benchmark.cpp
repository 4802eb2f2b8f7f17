// Measures the real window under Xvfb. docs/window.md gives the method.
#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include <fmt/format.h>

#include "support/files.h"
#include "window/desktop.h"

namespace kernelpad {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// A line from frame_timer.cpp, in milliseconds.
struct Frame {
  double shown = 0;
  double build_cpu = 0;
  double build_wall = 0;
  double whole_wall = 0;
};

double milliseconds(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

void report(std::string_view what, std::vector<double> times) {
  ASSERT_FALSE(times.empty());
  std::ranges::sort(times);
  fmt::print("{:<52} median {:7.2f}   99% {:7.2f}   longest {:7.2f} ms   of {}\n", what,
             times[times.size() / 2], times[times.size() * 99 / 100], times.back(), times.size());
}

void report(std::string_view what, const std::vector<Frame>& frames, double Frame::* time) {
  std::vector<double> times(frames.size());
  std::ranges::transform(frames, times.begin(), time);
  report(what, times);
}

std::string long_source() {
  std::string text = "__global__ void kernel() {}\n";
  for (int index = 0; index < 4000; ++index) {
    text += fmt::format(
        "// Step {0} of a long chain.\n"
        "__device__ inline float step_{0}(const float* values, int count) {{\n"
        "  const int index = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "  return index < count ? values[index] * {0}.5f : 0.0f;\n"
        "}}\n",
        index);
  }
  return text;
}

class Benchmark : public Desktop {
 protected:
  Benchmark() { screen_size = "1280x720"; }

  // Returns the time from starting the program to its first frame.
  double open(const std::vector<std::string>& arguments) {
    kill_window();
    fs::remove(state().path() / "screen");
    const double start = milliseconds(CLOCK_MONOTONIC);
    launch(KERNELPAD_FRAME_TIMER, arguments);
    wait_until("a frame", [&] { return !frames_since(0).empty(); });
    return frames_since(0).front().shown - start;
  }

  void open_kernel(const std::string& source) {
    scratch.write(
        "k.toml",
        "source = 'k.cu'\ntimeout = 0\n[[launch]]\nkernel = 'kernel'\ngrid = 1\nblock = 1\n");
    open({scratch.write("k.cu", source)});
    see_title("k.cu — Compiled — Kernelpad");
    xdotool({"mousemove", "600", "400"});
    wait_for_rest();
  }

  std::vector<Frame> frames_since(double time) const {
    std::vector<Frame> frames;
    std::ifstream file(state().path() / "screen");
    for (Frame frame;
         file >> frame.shown >> frame.build_cpu >> frame.build_wall >> frame.whole_wall;) {
      if (frame.shown > time) {
        frames.push_back(frame);
      }
    }
    return frames;
  }

  void wait_for_rest() const {
    std::this_thread::sleep_for(1s);
    wait_until("frames to stop",
               [&] { return frames_since(milliseconds(CLOCK_MONOTONIC) - 1000).empty(); });
  }

  // At a key every 60 ms, which gives each key a frame of its own.
  std::vector<Frame> frames_while_typing(const std::string& text) const {
    const double start = milliseconds(CLOCK_MONOTONIC);
    xdotool({"type", "--delay", "120", "--", text});
    return frames_since(start);
  }

  void report_waits(std::string_view during) const {
    const std::vector<Frame> frames =
        frames_while_typing("// the window must still take these keys");
    report(fmt::format("Wall time to build a frame, {}", during), frames, &Frame::build_wall);
    report("  with software rendering and the swap", frames, &Frame::whole_wall);
  }

  std::vector<pid_t> workers() const {
    std::vector<pid_t> children;
    for (const auto& process : fs::directory_iterator("/proc")) {
      std::string line;
      std::getline(std::ifstream(process.path() / "stat"), line);
      std::string condition;
      pid_t parent = 0;
      std::istringstream(line.substr(line.rfind(')') + 1)) >> condition >> parent;
      if (parent == window_process()) {
        children.push_back(std::stoi(line));
      }
    }
    return children;
  }

  // Of the window and its workers.
  double cpu_time() const {
    std::vector<pid_t> processes = workers();
    processes.push_back(window_process());
    double total = 0;
    for (const pid_t process : processes) {
      if (clockid_t clock = 0; clock_getcpuclockid(process, &clock) == 0) {
        total += milliseconds(clock);
      }
    }
    return total;
  }
};

TEST_F(Benchmark, FirstFrame) {
  report("First frame, with empty caches", {open({})});
  see_title("saxpy.cu — Passed — Kernelpad");
  std::vector<double> times(9);
  std::ranges::generate(times, [&] { return open({}); });
  report("First frame", times);
}

TEST_F(Benchmark, Typing) {
  open_kernel(long_source());
  const std::string text =
      "float sum = values[threadIdx.x] * 2.0f;\r/* a comment */ int more = 1;\r";
  report("CPU to build a frame, typing at line 1 of 20,001", frames_while_typing(text),
         &Frame::build_cpu);
  press({"ctrl+End"});
  report("CPU to build a frame, typing at the last line", frames_while_typing(text),
         &Frame::build_cpu);
  see_title("k.cu • — Compiled (stale) — Kernelpad");
}

TEST_F(Benchmark, Idle) {
  state().write("kernelpad/window.toml", "live = true");
  open({});
  see_title("saxpy.cu — Passed — Kernelpad");
  xdotool({"mousemove", "600", "400"});
  wait_for_rest();
  const double start = milliseconds(CLOCK_MONOTONIC);
  const double cpu_before = cpu_time();
  std::this_thread::sleep_for(5s);
  const double share = (cpu_time() - cpu_before) / (milliseconds(CLOCK_MONOTONIC) - start);
  fmt::print("Idle for 5 s in live mode: {} frames, {:.3f}% of a core with the workers\n",
             frames_since(start).size(), 100 * share);
}

TEST_F(Benchmark, EndlessKernel) {
  open_kernel("__device__ volatile int go;\n__global__ void kernel() { while (go == 0); }\n");
  press({"F5"});
  see_title("k.cu — Running — Kernelpad");
  report_waits("endless kernel");
  press({"shift+F5"});
  see_title("k.cu • — Stopped (stale) — Kernelpad");
}

TEST_F(Benchmark, HungCompile) {
  open_kernel("__global__ void kernel() {}\n");
  for (const pid_t worker : workers()) {
    kill(worker, SIGSTOP);
  }
  type("\n");
  press({"F7"});
  report_waits("hung compile");
  see_title("k.cu • — Compiling — Kernelpad");
  for (const pid_t worker : workers()) {
    kill(worker, SIGCONT);
  }
}

class BufferBenchmark : public Benchmark {
 protected:
  // The shape decides which view the buffer opens in.
  void open_buffer(const std::string& shape) {
    scratch.write("k.cu", "__global__ void kernel(int* y) { y[0] = 1; }\n");
    open({scratch.write(
        "k.toml", fmt::format("source = 'k.cu'\ntimeout = 0\n"
                              "[buffers]\ny = {{ type = 'int', shape = {}, init = 'i' }}\n"
                              "[[launch]]\nkernel = 'kernel'\ngrid = 1\nblock = 1\nargs = ['y']\n",
                              shape))});
    see_title("k.cu — Compiled — Kernelpad");
    press({"F5"});
    see_title("k.cu — Unchecked — Kernelpad");
    press({"ctrl+9"});
    xdotool({"mousemove", "1080", "280"});
    wait_until("the first picture", [&] {
      const double before = cpu_time();
      std::this_thread::sleep_for(500ms);
      return cpu_time() - before < 5;
    });
  }

  void turn_wheel(const char* button) const {
    xdotool({"click", "--repeat", "20", "--delay", "60", button});
  }

  void zoom_and_drag() const {
    turn_wheel("4");
    xdotool({"mousedown", "1"});
    for (int step = 0; step < 20; ++step) {
      xdotool({"mousemove_relative", "--", "-5", "-2", "sleep", "0.06"});
    }
    xdotool({"mouseup", "1"});
    turn_wheel("5");
  }

  void scroll_at_both_ends() {
    turn_wheel("5");
    press({"End"});
    turn_wheel("4");
  }

  void measure(std::string_view what, const std::string& shape, const std::function<void()>& move) {
    open_buffer(shape);
    const double start = milliseconds(CLOCK_MONOTONIC);
    move();
    report(fmt::format("CPU to build a frame, {}", what), frames_since(start), &Frame::build_cpu);
  }
};

TEST_F(BufferBenchmark, Plot) {
  measure("plot of 256 KiB", "65536", [&] { zoom_and_drag(); });
  measure("plot of 2 GiB", "536870912", [&] { zoom_and_drag(); });
}

TEST_F(BufferBenchmark, HeatMap) {
  measure("heat map of 256 KiB", "[256, 256]", [&] { zoom_and_drag(); });
  measure("heat map of 2 GiB", "[16384, 32768]", [&] { zoom_and_drag(); });
}

TEST_F(BufferBenchmark, Table) {
  measure("table of 256 KiB", "[16384, 4]", [&] { scroll_at_both_ends(); });
  measure("table of 2 GiB", "[134217728, 4]", [&] { scroll_at_both_ends(); });
}

}  // namespace
}  // namespace kernelpad
