#include <algorithm>

#include "desktop.h"
#include "support/files.h"

namespace kernelpad {
namespace {

constexpr const char* experiment = R"toml(source = "k.cu"
[buffers]
y = { type = "int", shape = 64 }
[[launch]]
kernel = "k"
grid = 1
block = 64
args = ["y"]
[[check]]
buffer = "y"
equals = "3 * i"
)toml";

constexpr const char* source = R"(#define FACTOR 2
__global__ void k(int* y) {
  y[threadIdx.x] = FACTOR * threadIdx.x;  // a stray }
}
)";

// The launch bounds leave 32 registers for 60 values.
constexpr const char* crowded_source = R"(__global__ void __launch_bounds__(1024, 2) k(int* y) {
  int kept[60];
  for (int i = 0; i < 60; ++i) kept[i] = y[i * threadIdx.x];
  __syncthreads();
  for (int i = 0; i < 60; ++i) y[i] = kept[i] * y[63];
}
)";

class Everyday : public Desktop {
 protected:
  void start_on(const char* text) {
    scratch.write("k.toml", experiment);
    start({scratch.write("k.cu", text)});
    see("Compiled");
  }

  void save_and_find(const char* name, const std::string& part) {
    press({"ctrl+s"});
    wait_until("the file to have " + part,
               [&] { return read_file(scratch.path() / name).find(part) != std::string::npos; });
  }

  void see_spills(bool some) {
    wait_until(some ? "spills" : "no spills", [&] {
      return std::ranges::any_of(screen().runs, [&](const Screen::Run& run) {
        return run.text.ends_with(" B spilled") && run.text.starts_with("0 ") != some;
      });
    });
  }
};

TEST_F(Everyday, CtrlMGoesBetweenBracketsAndSkipsComments) {
  start_on(source);
  press({"Down", "End", "Left"});
  see("Ln 2, Col 27");
  press({"ctrl+m"});
  see("Ln 4, Col 1");
  press({"ctrl+m"});
  see("Ln 2, Col 27");
  press({"Down", "Home", "Right", "ctrl+m"});
  see("Ln 3, Col 16");
}

TEST_F(Everyday, Utf8IsTypedAndErasedByTheLetterAndSaved) {
  start_on(source);
  press({"ctrl+End"});
  // xdotool lends each letter a key for the time of one delay, so each waits for the window.
  std::string line = "// ";
  type(line);
  for (const char* letter : {"é", "π", "→"}) {
    xdotool({"type", "--delay", "400", letter});
    see(line += letter);
  }
  see("Ln 5, Col 7");
  press({"Left", "BackSpace"});
  save_and_find("k.cu", std::string(source) + "// é→");
}

TEST_F(Everyday, ACharacterThatTheFontsLackIsABox) {
  start_on(R"(__global__ void k(int* y) { if (threadIdx.x == 0) printf("<漢😀>\n"); })");
  press({"F5"});
  see("never written");
  click("printf (1)");
  see("<□□>");
}

TEST_F(Everyday, ADefineFromTheFormChangesTheResult) {
  start_on(source);
  press({"F5"});
  see("63 of 64 elements of y are wrong");
  click("+ Add define");
  see("Its name");
  type("FACTOR\n");
  see_no("Its name");
  fill("FACTOR", 1, "3");
  press({"F5"});
  see("Passed");
  save_and_find("k.toml", "FACTOR = 3");
  EXPECT_EQ(read_file(scratch.path() / "k.cu"), source);
}

TEST_F(Everyday, TheSassTabCountsSpills) {
  start_on(crowded_source);
  press({"ctrl+8"});
  see("32 registers");
  see_spills(true);

  std::string roomy = crowded_source;
  scratch.write("k.cu", roomy.replace(roomy.find("1024, 2"), 7, "64, 1"));
  see("(64, 1)");
  press({"F7"});
  see_spills(false);
}

}  // namespace
}  // namespace kernelpad
