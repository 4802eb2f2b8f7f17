#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/process.h"
#include "testing/scratch.h"

namespace kernelpad {

// The text of the last frame that the window drew.
struct Screen {
  struct Run {
    int x = 0;
    int y = 0;
    std::string text;
  };

  int frame = 0;
  int steady_frames = 0;
  int mouse_x = 0;
  int mouse_y = 0;
  std::vector<Run> runs;

  bool shows(const std::string& part) const;
};

// The real window on an X server of its own, worked with real key presses and clicks. A wait that
// is never met throws, with the text that was on the screen.
class Desktop : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  // In the scratch folder, on the CPU device.
  void start(const std::vector<std::string>& arguments = {});
  // The same, without waiting for the window, and with another library in the reader's place.
  void launch(const std::string& preloaded, const std::vector<std::string>& arguments);

  // As xdotool spells them: "ctrl+s", "F5".
  void press(const std::vector<std::string>& keys);
  void type(std::string text);
  // The topmost run of text that is exactly `text`; or, with `skip`, one that is drawn after it.
  void click(const std::string& text, int skip = 0);
  // Rests the mouse where `click` would.
  void hover(const std::string& text, int skip = 0);
  // Replaces the text of the field that `click` finds.
  void fill(const std::string& label, int skip, const std::string& text);

  void see(const std::string& part);
  void see_no(const std::string& part);
  // Until the window has gone idle, and so draws no frames.
  void settle();
  void see_title(const std::string& title);
  void wait_until(const std::string& what, const std::function<bool()>& condition) const;
  Screen screen() const;
  bool is_open() { return window_->running(); }

  pid_t window_process() const { return window_->id(); }
  // Where the window keeps its settings, its cache and its unsaved text.
  const Scratch& state() const { return state_; }
  void kill_window() { window_.reset(); }
  std::string xdotool(std::vector<std::string> arguments) const;
  // The X server's screen, as an XWD file that is always up to date.
  std::filesystem::path framebuffer() const { return state_.path() / "Xvfb_screen0"; }
  const std::string& display() const { return display_; }

  Scratch scratch;
  std::string screen_size = "1280x960";  // set it before SetUp
  std::vector<std::string> environment;  // more NAME=VALUE for the window
  std::vector<std::string> launcher;     // a command that becomes the window, such as setpriv

 private:
  Scratch state_;
  std::optional<Process> server_;
  std::optional<Process> window_;
  std::string display_;  // DISPLAY=:N
  int moves_ = 0;
};

}  // namespace kernelpad
