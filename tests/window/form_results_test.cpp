#include <algorithm>

#include <gmock/gmock.h>

#include "desktop.h"
#include "support/files.h"

namespace kernelpad {
namespace {

using testing::HasSubstr;

constexpr const char* source = R"(__global__ void talk(int* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = i == 700000 ? -7 : i;
  printf(i == 0 ? "bell\a caf\xE9 ##%%s %d\n" : "Thread %d.\n", i);
}
)";

constexpr const char* experiment = R"toml(source = "talk.cu"
timeout = 0
buffers.y = { type = "int", shape = 1_000_000 }
launch = [{ kernel = "talk", grid = 1000, block = 1000, args = ["y"] }]
check = [{ buffer = "y", equals = "i" }]
)toml";

class Results : public Desktop {
 protected:
  void SetUp() override {
    Desktop::SetUp();
    if (IsSkipped()) {
      return;
    }
    scratch.write("talk.toml", experiment);
    start({scratch.write("talk.cu", source)});
    see("Compiled");
    press({"F5"});
    see("printf (1,000,000)");
  }

  // Pastes the clipboard at the end of the source, and saves that.
  std::string pasted() {
    press({"ctrl+1"});
    settle();
    press({"ctrl+End", "ctrl+v", "ctrl+s"});
    const std::filesystem::path path = scratch.path() / "talk.cu";
    wait_until("the paste to be saved", [&] { return read_file(path) != source; });
    return read_file(path).substr(std::string_view(source).size());
  }
};

TEST_F(Results, AMillionLinesAreFilteredSelectedAndCopied) {
  press({"ctrl+5"});
  see(R"(bell\x07 caf\xE9 ##%s 0)");
  click("Filter", 3);
  press({"End"});
  see("Thread 999999.");

  click("Filter");
  type("THREAD 77777");
  see("11 of 1,000,000 lines");
  see_no("so far");
  click("77778  Thread 77777.");
  press({"shift+Down"});
  see("Copy 2 lines");
  press({"ctrl+c"});
  EXPECT_EQ(pasted(), "Thread 77777.\nThread 777770.\n");
}

TEST_F(Results, AMismatchLeadsToItsElementAndTheLogIsCopied) {
  click("y[700000]");
  see("got  -7");

  press({"ctrl+6"});
  see("nvrtcCompileProgram");
  click("Show each call");
  see_no("nvrtcCompileProgram");
  see("Fill the buffers");
  click("Copy log");
  const std::string log = pasted();
  EXPECT_THAT(log, HasSubstr("--gpu-architecture="));
  EXPECT_THAT(log, HasSubstr("grid (1000, 1, 1), block (1000, 1, 1)"));
}

}  // namespace
}  // namespace kernelpad
