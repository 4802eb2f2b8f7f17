#include "desktop.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "support/descriptor.h"
#include "support/files.h"
#include "support/text.h"

namespace kernelpad {

using namespace std::chrono_literals;

bool Screen::shows(const std::string& part) const {
  return std::ranges::any_of(
      runs, [&](const Run& run) { return run.text.find(part) != std::string::npos; });
}

void Desktop::SetUp() {
  if (run_process({"sh", "-c", "command -v Xvfb && command -v xdotool"}).status != 0) {
    ASSERT_EQ(std::getenv("CI"), nullptr) << "The window tests need Xvfb and xdotool";
    GTEST_SKIP() << "The window tests need Xvfb and xdotool";
  }
  // Workers that outlive the window become this process's children, where TearDown finds them.
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);

  // Xvfb picks a free display, and prints its number when it is ready.
  const std::string number = state_.write("display", "");
  const Descriptor output(open(number.c_str(), O_WRONLY | O_CLOEXEC));
  server_.emplace(
      std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", screen_size + "x24",
                               "-fbdir", state_.path(), "-nolisten", "tcp", "-noreset"},
      Streams{.output = output.get()});
  wait_until("Xvfb to start", [&] { return read_file(number).ends_with('\n'); });
  display_ = "DISPLAY=:" + std::string(trimmed(read_file(number)));
}

void Desktop::TearDown() {
  window_.reset();
  if (server_ && server_->running()) {
    kill(server_->id(), SIGTERM);  // lets it remove its socket
    server_->wait();
  }
  wait_until("every worker to end", [] { return waitpid(-1, nullptr, WNOHANG) < 0; });
}

void Desktop::start(const std::vector<std::string>& arguments) {
  window_.reset();
  std::filesystem::remove(state_.path() / "screen");
  launch(KERNELPAD_SCREEN_READER, arguments);
  see("Examples");
}

void Desktop::launch(const std::string& preloaded, const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {"env",
                                      "--chdir",
                                      scratch.path(),
                                      "--unset=WAYLAND_DISPLAY",
                                      "LD_PRELOAD=" + preloaded,
                                      KERNELPAD_GUI,
                                      "--device",
                                      "cpu"};
  command.insert(command.begin() + 4, environment.begin(), environment.end());
  command.insert(command.begin(), launcher.begin(), launcher.end());
  command.insert(command.end(), arguments.begin(), arguments.end());
  const std::string state = state_.path();
  window_.emplace(
      command, Streams{},
      std::vector<std::string>{display_, "XDG_SESSION_TYPE=x11", "LIBGL_ALWAYS_SOFTWARE=1",
                               "XDG_CACHE_HOME=" + state, "XDG_CONFIG_HOME=" + state,
                               "XDG_STATE_HOME=" + state, "KERNELPAD_SCREEN=" + state + "/screen"});
}

void Desktop::press(const std::vector<std::string>& keys) {
  std::vector<std::string> arguments = {"key"};
  arguments.insert(arguments.end(), keys.begin(), keys.end());
  xdotool(arguments);
}

void Desktop::type(std::string text) {
  std::ranges::replace(text, '\n', '\r');  // which xdotool types as Return
  xdotool({"type", "--", text});
}

void Desktop::click(const std::string& text, int skip) {
  hover(text, skip);
  xdotool({"click", "1"});
}

void Desktop::hover(const std::string& text, int skip) {
  // The mouse always moves, so a frame that has it in place has had all the earlier input.
  const int nudge = ++moves_ % 2;
  wait_until("the mouse to rest on '" + text + "'", [&] {
    const Screen now = screen();
    const auto found =
        std::ranges::find(now.runs.rbegin(), now.runs.rend(), text, &Screen::Run::text);
    if (found == now.runs.rend() || found - now.runs.rbegin() < skip) {
      return false;
    }
    const Screen::Run& target = *(found - skip);
    if (now.mouse_x == target.x + nudge && now.mouse_y == target.y && now.steady_frames > 0) {
      return true;
    }
    xdotool({"mousemove", std::to_string(target.x + nudge), std::to_string(target.y)});
    return false;
  });
}

void Desktop::fill(const std::string& label, int skip, const std::string& text) {
  click(label, skip);
  press({"ctrl+a"});
  type(text);
}

void Desktop::see(const std::string& part) {
  wait_until("'" + part + "' to appear", [&] {
    const Screen now = screen();
    return now.shows(part) && now.steady_frames > 1;
  });
}

void Desktop::see_no(const std::string& part) {
  wait_until("'" + part + "' to go", [&] {
    const Screen now = screen();
    return !now.shows(part) && now.steady_frames > 1;
  });
}

void Desktop::settle() {
  // A stalled window draws nothing either, so first it must show that it has had all the input.
  const int x = 1 + ++moves_ % 2;
  xdotool({"mousemove", std::to_string(x), "1"});
  wait_until("the window to stop drawing", [&] {
    const Screen before = screen();
    std::this_thread::sleep_for(200ms);
    return before.mouse_x == x && before.steady_frames > 2 && screen().frame == before.frame;
  });
}

void Desktop::see_title(const std::string& title) {
  wait_until("the title '" + title + "'", [&] {
    return xdotool({"search", "--class", "Kernelpad", "getwindowname"}) == title + '\n';
  });
}

void Desktop::wait_until(const std::string& what, const std::function<bool()>& condition) const {
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      std::string message = "Gave up waiting for " + what + ". The screen has:\n";
      for (const Screen::Run& run : screen().runs) {
        message += run.text + " | ";
      }
      throw std::runtime_error(message);
    }
    std::this_thread::sleep_for(20ms);
  }
}

Screen Desktop::screen() const {
  Screen now;
  std::ifstream file(state_.path() / "screen");
  file >> now.frame >> now.steady_frames >> now.mouse_x >> now.mouse_y;
  for (Screen::Run run; file >> run.x >> run.y >> std::ws && std::getline(file, run.text);) {
    now.runs.push_back(run);
  }
  EXPECT_FALSE(now.shows("MESSAGE FROM DEAR IMGUI")) << "The window has misused Dear ImGui";
  return now;
}

std::string Desktop::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  return run_process(arguments, {display_, "LC_ALL=C.UTF-8"}).output;
}

}  // namespace kernelpad
