#include <gmock/gmock.h>

#include "desktop.h"
#include "support/files.h"

namespace kernelpad {
namespace {

using testing::HasSubstr;

constexpr const char* source = R"(enum class Sign { plus, minus };
__device__ int bias[1];
__global__ void twice(int* y, Sign sign) {
  y[threadIdx.x] = (sign == Sign::plus ? 2 : -2) * (int)threadIdx.x + bias[0];
}
__global__ void clear(int* y) { y[threadIdx.x] = 0; }
)";

constexpr const char* experiment = R"toml(source = "twice.cu"

[vars]
count = 64  # one block

[buffers]
y = { type = "int", shape = "count" }

# The work
[[launch]]
kernel = "twice"
grid = 1
block = 'count'
shared = 16  # spare
args = ["y", "plus"]

[[check]]
buffer = "y"
equals = "2 * i"
)toml";

class LaunchForm : public Desktop {
 protected:
  void start_on_twice() {
    scratch.write("twice.toml", experiment);
    start({scratch.write("twice.cu", source)});
    see("sign  Sign");
  }

  void run_and_see(const std::string& words) {
    press({"F5"});
    see(words);
  }

  void save_and_find(const char* name, const std::string& part) {
    press({"ctrl+s"});
    const std::filesystem::path path = scratch.path() / name;
    wait_until("the file to have " + part, [&] {
      return std::filesystem::exists(path) && read_file(path).find(part) != std::string::npos;
    });
  }
};

TEST_F(LaunchForm, BuildsAnExperimentFromABareSource) {
  start({scratch.write("shift.cu", R"(struct Step { int by; };
__global__ void shift(const int* from, int* to, int n, Step step) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = from[i] + step.by;
})")});
  see("Pick a kernel to launch");
  click("shift");
  click("+ Add var");
  see("Its name");
  type("offset\n");
  fill("offset", 1, "7");
  fill("by  int", 1, "ofset * 2");
  see("'ofset'");
  press({"ctrl+a"});
  type("offset * 2");
  see("= 14");
  fill("grid", 1, "n / 128 - 1");
  fill("block", 1, "128");
  see("7 blocks × 128 = 896 threads");
  see("for 1,024 elements of to: 128 missing");
  click("+ Add check");
  fill("equals", 2, "from[i] + 14");
  run_and_see("128 never written");

  fill("grid", 1, "n / 128");
  run_and_see("1,024 values");
  save_and_find("shift.toml", R"(args = ["from", "to", "n", { by = "offset * 2" }])");

  click("equals", 1);
  click("Remove");
  see("Without a check");
}

TEST_F(LaunchForm, RenamesSlidesAndRetypesWithoutTouchingTheRest) {
  start_on_twice();
  click("Vars", 4);
  click("Rename");
  see("Expressions get the new name");
  type("size\n");
  see_no("count");

  // An emptied field loses its key for a moment, which then comes back to its own line.
  click("shared", 1);
  press({"ctrl+a", "BackSpace"});
  see("0 bytes");
  type("32");

  // The slider lies just under the var's field, and its left end is 1.
  hover("size");
  xdotool({"mousemove_relative", "0", "22", "mousedown", "1"});
  see_no("64 threads");
  xdotool({"mousemove_relative", "--", "-30", "0"});
  see("1 block × 1 = 1 thread");
  xdotool({"mouseup", "1"});

  save_and_find("twice.toml", "size = 1  # one block");
  EXPECT_THAT(read_file(scratch.path() / "twice.toml"),
              HasSubstr("shape = \"size\" }\n\n# The work\n[[launch]]\nkernel = \"twice\"\n"
                        "grid = 1\nblock = 'size'\nshared = 32  # spare\nargs"));
}

TEST_F(LaunchForm, OrdersLaunchesAndFillsADeviceVariable) {
  start_on_twice();
  click("+ Add launch");
  click("(int*)");
  run_and_see("63 wrong");
  click("▾  2. clear", 1);
  click("Move up");
  see("1. clear");
  run_and_see("Passed");

  click("Launches");
  click("+ Use");
  fill("init", 1, "5");
  run_and_see("64 wrong");
  save_and_find("twice.toml", "args = [\"y\"]\n\n# The work\n[[launch]]\nkernel = \"twice\"");
}

TEST_F(LaunchForm, ChecksAgainstAReferenceAndShowsWhatARunRefuses) {
  scratch.write("plain.cu",
                "__global__ void twice(int* y, int) { y[threadIdx.x] = -2 * threadIdx.x; }");
  start_on_twice();
  click("sign  Sign", 2);
  click("minus");
  click("Launch");
  click("+ Add reference");
  see("Or another file");
  type("plain.cu\n");
  see("References run only for a check");
  fill("argument 2", 1, "0");
  click("equals");
  click("against");
  see_no("References run only for a check");
  run_and_see("Passed");

  click("References");
  click("Settings");
  click("+ Add option");
  see("An NVRTC option");
  type("--no-such-option\n");
  press({"F5"});
  wait_until("the refusal to stand under the option's field", [&] {
    const Screen now = screen();
    const auto label = std::ranges::find(now.runs, "options", &Screen::Run::text);
    const auto button = std::ranges::find(now.runs, "+ Add option", &Screen::Run::text);
    return button != now.runs.end() && button - label > 3;
  });
}

TEST_F(LaunchForm, SectionsOfTheWrongKindAreErrorsAndNoCrash) {
  start_on_twice();
  const std::vector<std::string> keys = {"vars",      "defines", "buffers", "launch",
                                         "reference", "check",   "options"};
  int turn = 0;
  for (const char* value :
       {"{ a = 1, b = { c = [] } }", "[{ a = 1 }, { b = 2 }]", "[1, [2]]", "1"}) {
    const std::string mark = "turn " + std::to_string(++turn);
    std::string text = "source = 'twice.cu' # " + mark + "\n";
    for (const std::string& key : keys) {
      text += key + " = " + value + "\n";
    }
    scratch.write("twice.toml", text);
    press({"ctrl+2"});
    see(mark);
    press({"F5"});
    see_title("twice.cu — Invalid — Kernelpad");
  }
}

TEST_F(LaunchForm, AFieldWithTheKeyboardRestsAndYieldsToAnotherEditor) {
  start_on_twice();
  fill("64", 0, "64 ");
  settle();
  see_no("twice.toml •");
  std::string text = experiment;
  text.replace(text.find("= 64"), 4, "= 32");
  scratch.write("twice.toml", text);
  see("Reloaded");
  press({"F5"});
  see("32 values");
  see_title("twice.cu — Passed — Kernelpad");
}

}  // namespace
}  // namespace kernelpad
