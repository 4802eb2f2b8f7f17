#include <gmock/gmock.h>

#include "desktop.h"
#include "support/files.h"
#include "twice.h"

namespace kernelpad {
namespace {

using twice::experiment;
using twice::source;

class Window : public Desktop {
 protected:
  void start_on_twice() {
    scratch.write("twice.toml", experiment);
    start({scratch.write("twice.cu", source)});
    see("Compiled");
  }

  std::string saved(const char* name) const { return read_file(scratch.path() / name); }
};

TEST_F(Window, StopEndsAnEndlessKernelAndKeepsTheText) {
  start_on_twice();
  press({"ctrl+2"});
  see("[[launch]]");
  type("timeout = 0\n");
  press({"ctrl+1"});
  see("int i = threadIdx.x;");
  press({"Down", "End"});
  type(" while (*(volatile int*)y != 5);");
  press({"F5"});
  see("Running");
  type(" // kept");
  see("// kept");
  click("■  Stop");
  see("Stopped");
  see("while (*(volatile int*)y != 5); // kept");

  press({"ctrl+1"});
  settle();
  press({"Home", "shift+End"});
  type("int i = threadIdx.x;");
  press({"F5"});
  see("Passed");
}

TEST_F(Window, UnsavedTextIsAskedAbout) {
  start_on_twice();
  type("// mine\n");
  press({"ctrl+n"});
  see("Save your changes?");
  click("Cancel");
  see_no("Save your changes?");
  settle();
  type("// and more\n");
  see("// and more");

  std::filesystem::remove(scratch.path() / "twice.cu");
  std::filesystem::create_directory(scratch.path() / "twice.cu");
  press({"ctrl+q"});
  click("Save");
  see("Is a directory");
  click("Close");
  see_no("Is a directory");
  see("// mine");

  std::filesystem::remove(scratch.path() / "twice.cu");
  press({"ctrl+q"});
  click("Save");
  wait_until("the window to close", [&] { return !is_open(); });
  EXPECT_EQ(saved("twice.cu"), std::string("// mine\r\n// and more\r\n") + source);
}

TEST_F(Window, StartsOnAnExampleThatIsSavedAsACopy) {
  const std::string installed = KERNELPAD_BINARY_DIR "/share/kernelpad/kernels/examples/saxpy.cu";
  const std::string original = read_file(installed);
  start();
  see("Passed");
  settle();

  type("// mine\n");
  press({"ctrl+s"});
  see("Save a kernel");
  type("copy.cu\n");
  see_title("copy.cu — Compiled — Kernelpad");
  EXPECT_EQ(saved("copy.cu"), "// mine\n" + original);
  EXPECT_EQ(read_file(installed), original);

  press({"ctrl+n"});
  see_title("untitled.cu — Compiled — Kernelpad");
  press({"F5"});
  see("Passed");
  press({"ctrl+o"});
  click("copy.toml");
  click("Open");
  see("// mine");
  press({"F5"});
  see_title("copy.cu — Passed — Kernelpad");
}

TEST_F(Window, TheKeyThatEndsADialogDoesNotRepeatIntoTheEditor) {
  start_on_twice();
  press({"ctrl+p"});
  see("What would you like to do?");
  type("zoom in");
  xdotool({"keydown", "Return"});
  see_no("What would you like to do?");
  // The X server's own repeats keep frames coming, from after the delay at which a key repeats.
  const int start = screen().frame;
  wait_until("the key to repeat", [&] { return screen().frame > start + 40; });
  xdotool({"keyup", "Return"});
  type("// first");
  see("// first__global__");
  see("Ln 1, Col 9");
}

}  // namespace
}  // namespace kernelpad
