#include <gmock/gmock.h>
#include <unistd.h>

#include "desktop.h"
#include "support/files.h"
#include "x_client.h"

namespace kernelpad {
namespace {

namespace fs = std::filesystem;

constexpr const char* experiment = R"toml(source = "fill.cu"
[buffers]
y = { type = "int", shape = 32 }
[[launch]]
kernel = "fill"
grid = 1
block = 32
args = ["y"]
[[check]]
buffer = "y"
equals = 7
)toml";

const std::string source = R"(#include "value.h"
__global__ void fill(int* y) {
  y[threadIdx.x] = VALUE;
}
)";

class Shell : public Desktop {
 protected:
  Shell() {
    screen_size = "1280x720";
    scratch.write("fill.cu", source);
    scratch.write("fill.toml", experiment);
    scratch.write("value.h", "#define VALUE 7\n");
  }

  void start_on_fill() {
    start({path("fill.cu")});
    see("Compiled");
  }

  void run_command(const std::string& query) {
    press({"ctrl+p"});
    type(query + '\n');
  }

  void wait_for_exit() {
    wait_until("the window to close", [&] { return !is_open(); });
  }

  // Whether a file that the window keeps for itself has this text in it.
  bool has_kept(const std::string& name, const std::string& text) const {
    std::error_code error;
    for (fs::recursive_directory_iterator file(state().path() / "kernelpad", error), end;
         file != end; file.increment(error)) {
      if (file->path().filename() == name && read_file(*file).find(text) != std::string::npos) {
        return true;
      }
    }
    return false;
  }

  int middle_of(const std::string& text) const {
    const Screen now = screen();
    const auto run = std::ranges::find(now.runs, text, &Screen::Run::text);
    return run != now.runs.end() ? run->x : -1;
  }

  // Of the window's top right corner, from 0 to 255. Pixels end the file, in rows of 4 bytes each.
  int brightness() const {
    const std::string image = read_file(framebuffer());
    return static_cast<unsigned char>(image[image.size() - 4 * 1280 * 719 - 4]);
  }

  unsigned long window() const { return std::stoul(xdotool({"search", "--class", "Kernelpad"})); }
  std::string path(const char* name) const { return scratch.path() / name; }
};

TEST_F(Shell, LiveModeFollowsTypingAndHeadersWithoutMovingAnything) {
  start_on_fill();
  click("Live");
  see("Passed");
  see("y equals 7");
  type("oops");
  see("Compile error");
  EXPECT_EQ(middle_of("fill.cu:1"), -1) << "Problems has come forward";
  press({"ctrl+3"});
  wait_until("the problem's link", [&] { return middle_of("fill.cu:1") > 0; });
  press({"BackSpace", "BackSpace", "BackSpace", "BackSpace"});
  see_title("fill.cu — Passed — Kernelpad");

  scratch.write("value.h", "#define VALUE 8\n");
  see_title("fill.cu — Failed — Kernelpad");
  settle();

  press({"ctrl+q"});
  wait_for_exit();
  start({path("fill.cu")});
  see("Failed");
  press({"ctrl+l"});
  settle();
  scratch.write("value.h", "#define VALUE 7\n");
  see("Failed (stale)");
}

TEST_F(Shell, SavesFromAnotherEditorReloadOrAsk) {
  start_on_fill();
  write_file(path("fill.cu"), "// theirs\n" + source);
  see("// theirs");
  see("Reloaded fill.cu");

  type("/* mine */");
  see("/* mine */");
  write_file(path("fill.cu"), "// second\n" + source);
  click("Keep mine");
  see_no("has changed on disk");
  see("/* mine */");
  press({"ctrl+s"});
  see("Replace what is on disk?");
  press({"Escape"});
  write_file(path("fill.cu"), "// third\n" + source);
  click("Load theirs");
  see("// third");

  fs::remove(path("fill.cu"));
  see("Gone from the disk: fill.cu");
  ask_to_close(display(), window());
  click("Save");
  wait_for_exit();
  EXPECT_EQ(read_file(path("fill.cu")), "// third\n" + source);
}

TEST_F(Shell, TheToolbarSaysWhenEditedPtxRuns) {
  start_on_fill();
  press({"ctrl+e"});
  see("Edited PTX runs");
  see("Passed");
  click("Edited PTX runs", 1);
  see_no("Edited PTX runs");
  see("Passed (stale)");
}

TEST_F(Shell, TextSurvivesAKill) {
  start_on_fill();
  type("// precious\n");
  wait_until("the journal", [&] { return has_kept("journal", "// precious\n"); });
  start();
  see("Recover unsaved text?");
  click("Later");
  see_no("Recover unsaved text?");
  run_command("recover");
  click("Recover");
  see("// precious");
  see_title("fill.cu • — Compiled — Kernelpad");
  EXPECT_EQ(read_file(path("fill.cu")), source);

  press({"ctrl+q"});
  click("Don't save");
  wait_for_exit();
  EXPECT_FALSE(has_kept("journal", ""));
}

TEST_F(Shell, AReadOnlyFileAndAFullDiskKeepTheText) {
  if (geteuid() == 0) {
    launcher = {"setpriv", "--bounding-set=-dac_override"};  // so that permissions bind root too
  }
  fs::permissions(path("fill.cu"), fs::perms::owner_read);
  fs::create_symlink("/dev/full", path("full.cu"));
  start_on_fill();
  type("// mine\n");
  press({"ctrl+s"});
  see("Permission denied");
  click("Save elsewhere…");
  see("Save a kernel");
  type("full.cu\n");
  see("No space left on device");
  EXPECT_EQ(read_file(path("fill.cu")), source);

  click("Save elsewhere…");
  see("Save a kernel");
  press({"ctrl+shift+n"});
  see("The new folder's name");
  type("copies\n");
  see("press Enter to save here");
  press({"Return"});
  see_title("fill.cu — Compiled — Kernelpad");
  EXPECT_EQ(read_file(path("copies/fill.cu")), "// mine\n" + source);
  EXPECT_EQ(read_file(path("copies/value.h")), "#define VALUE 7\n");
}

TEST_F(Shell, FilesOpenFromTheDialogADropTheRecentListAndTheGallery) {
  scratch.write("elsewhere/odd##%s.cu", "__global__ void odd() {}\n");
  start_on_fill();
  press({"ctrl+o"});
  type("absent.cu\n");
  see("There is no");
  press({"ctrl+a"});
  type("el\t");
  see("odd##%s.cu");
  press({"Down", "Return"});
  see_title("odd##%s.cu — Compiled — Kernelpad");

  drop_file(display(), window(), path("fill.toml"));
  see_title("fill.cu — Compiled — Kernelpad");
  drop_file(display(), window(), path("value.h"));
  see("#define VALUE 7");

  click("File");
  click("Open recent");
  click("odd##%s.cu");
  see_title("odd##%s.cu — Compiled — Kernelpad");
  press({"ctrl+shift+s"});
  type("../fill.cu\n");
  see("Replace what is on disk?");
  press({"Return"});
  see_no("Replace what is on disk?");
  EXPECT_EQ(read_file(path("fill.cu")), source);

  press({"ctrl+shift+o"});
  type("no arguments");
  see("__global__ void hello");
  press({"Return"});
  see_title("hello.cu — Passed — Kernelpad");
}

TEST_F(Shell, TheLookFollowsTheUserAndTheMonitor) {
  state().write("kernelpad/window.toml", "zoom = [\xFF");
  start_on_fill();
  const int menu = middle_of("Examples");
  EXPECT_LT(brightness(), 64);
  run_command("lgt thm");
  wait_until("the light theme", [&] { return brightness() > 192; });
  press({"F1"});
  see("Ctrl+P or Ctrl+Shift+P");
  press({"Escape", "ctrl+shift+e"});
  see("Show all panels");
  see_no("Problems");
  press({"ctrl+shift+c"});
  see_no("fill.toml");
  press({"ctrl+3"});
  see("fill.toml");
  press({"ctrl+minus", "ctrl+minus"});
  wait_until("the settings", [&] { return has_kept("window.toml", "zoom = 0.75"); });

  set_screen_dpi(display(), 192);
  start_on_fill();
  EXPECT_NEAR(middle_of("Examples"), menu * 2 * 0.75, 20);
  EXPECT_GT(brightness(), 192);
}

}  // namespace
}  // namespace kernelpad
