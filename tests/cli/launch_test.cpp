#include "cli/cli.h"

namespace kernelpad {
namespace {

using Launches = OnDevice;
KERNELPAD_ON_EVERY_DEVICE(Launches);

TEST_P(Launches, EveryExamplePasses) {
  const ProcessOutput result = kernelpad({"test", examples_folder(), "--device", device()});
  EXPECT_THAT(result.output,
              testing::EndsWith(device() == "cpu" ? "\n8 passed, 0 failed, 1 skipped\n"
                                                  : "\n9 passed, 0 failed\n"));
  EXPECT_EQ(result.status, 0);
}

TEST_P(Launches, ARoundedDownGridLeavesUnwrittenElements) {
  const Json report = run_file(examples_folder() + "/fill_validate.toml", {"--grid", "n / 256"});
  EXPECT_THAT(report, ends_as("failed", "2 of 1,048,578 elements of values were never written"));
  EXPECT_EQ(report["checks"][0]["first"][1]["index"], 1048577);
  EXPECT_EQ(report["checks"][1]["passed"], true);
}

TEST_P(Launches, IndicesGoPast31Bits) {
  if (GetParam() == "standin") {
    GTEST_SKIP() << "it would only repeat the CPU device's work";
  }
  const Json report = run("__global__ void k(char* y, size_t at) { y[at] = 2; }",
                          "vars.n = '(1 << 31) + 8'\n"
                          "buffers.y = { type = 'char', shape = 'n' }\n"
                          "buffers.z = { type = 'char', shape = 1, init = 2 }\n"
                          "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\nargs = ['y', 'n - 1']\n"
                          "[[check]]\nbuffer = 'z'\nequals = 'after.y[n - 1]'");
  EXPECT_THAT(report, has_status("passed"));
}

TEST_P(Launches, OneThatNamesNoStreamWaitsForAll) {
  const std::string source =
      "__global__ void k(int* y, int add) { *y = *y * 10 + add; }\n"
      "__global__ void join(int* y) { y[2] = y[0] + y[1]; }";
  const auto launch = [](const std::string& keys) {
    return "[[launch]]\ngrid = 1\nblock = 1\n" + keys + "\n";
  };
  const Json report =
      run(source, "buffers.y = { type = 'int', shape = 3, init = 0 }\n" +
                      launch("kernel = 'k'\nargs = ['y', 1]\nstream = 'a'\nrepeat = 3") +
                      launch("kernel = 'k'\nargs = ['y + 1', 2]\nstream = 2") +
                      launch("kernel = 'join'\nargs = ['y']") +
                      "[[check]]\nbuffer = 'y'\nequals = [111, 2, 113]");
  EXPECT_THAT(report, has_status("passed"));
  EXPECT_EQ(report["launches"][0]["count"], 3);
  EXPECT_GT(report["launches"][0]["ms"], 0);
}

TEST_P(Launches, NothingRunsIfAnyIsOverALimit) {
  const std::string source = "__global__ void __launch_bounds__(128) k() { printf(\"ran\"); }";
  const std::vector<Words> cases = {
      {"grid = 1\nblock = [64, 32]", "64 × 32 = 2,048 threads, but the device allows 1,024"},
      {"grid = 1\nblock = 256", "__launch_bounds__ allow 128"},
      {"grid = [1, 70000]\nblock = 1", "70,000 in y, but the device allows 1 to 65,535"},
      {"grid = '5 / 256'\nblock = 1", "5 / 256 = 0, but must be at least 1"},
      {"grid = 1\nblock = 1\nshared = '1 << 20'", "1,048,576 bytes of shared memory"},
      {"grid = 1000000\nblock = 1\ncooperative = true", "fit on the device at once"},
      {"grid = 1\nblock = 1\n[buffers]\nx = { type = 'float', shape = '1 << 40' }", "4 TiB"},
      {"grid = 1\nblock = 1\n[buffers]\nx = { type = 'int', shape = ['1 << 40', '1 << 40'] }",
       "cannot fit"}};
  for (const Words& mistake : cases) {
    const Json report = run(source,
                            "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\n"
                            "[[launch]]\nkernel = 'k'\n" +
                                mistake[0]);
    EXPECT_THAT(report, ends_as("invalid", mistake[1]));
    EXPECT_EQ(report["printf"], "");
  }
}

TEST_P(Launches, AWriteBesideABufferIsAFault) {
  for (const char* statement : {"y[i + 1] = 0", "y[i - 1] = 0", "y[i] = 0; y[100000] = 0"}) {
    const Json report = run_each("float", "init = 0", statement, "equals = 0");
    ASSERT_THAT(report, has_status("fault"));
    EXPECT_EQ(report["findings"][0]["kind"], "out_of_bounds");
  }
}

TEST_P(Launches, AnEndlessCheckTimesOutToo) {
  const Json report = run("__global__ void k() {}",
                          "timeout = 0.5\nbuffers.y = { type = 'int', shape = 1, init = 0 }\n"
                          "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\n[[check]]\nbuffer = 'y'\n"
                          "equals = 'while (*(volatile const int*)&y[0] == 0) {} return 0;'");
  EXPECT_THAT(report, ends_as("timeout", "the checks took more than 0.5 s"));
}

TEST_P(Launches, OutputBeforeATimeoutIsKeptOrSaidToBeLost) {
  const Json report =
      run("__global__ void k(volatile int* y) { printf(\"early\"); while (*y == 0) {} }",
          "timeout = 0.5\nbuffers.y = { type = 'int', shape = 1, init = 0 }\n"
          "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\nargs = ['y']");
  EXPECT_THAT(report, has_status("timeout"));
  EXPECT_EQ(report["printf"], device() == "cpu" ? "early" : "");
  EXPECT_EQ(report["printf_truncated"], device() != "cpu");
}

TEST_P(Launches, OnlyTheLaunchesOutputCanPassAPrintfCheck) {
  scratch.write("reference.cu", "__global__ void k(int* y) { *y = 1; printf(\"reference\"); }");
  const std::string launch = "kernel = 'k'\ngrid = 1\nblock = 1\nargs = ['y']\n";
  const Json report = run("__global__ void k(int* y) { *y = 1; printf(\"mine\"); }",
                          "buffers.y = { type = 'int', shape = 1 }\n[[launch]]\n" + launch +
                              "[[reference]]\nsource = 'reference.cu'\n" + launch +
                              "[[check]]\nbuffer = 'y'\nagainst = 'reference'\n"
                              "[[check]]\nprintf = 'reference'\nhint = 'Say so.'");
  EXPECT_THAT(report, ends_as("failed", "does not contain"));
  EXPECT_EQ(report["printf"], "mine");
  EXPECT_EQ(report["checks"][0]["passed"], true);
  EXPECT_EQ(report["checks"][1]["notes"][0], "Hint: Say so.");
}

TEST_P(Launches, ADamagedImageIsRefusedByName) {
  write("__global__ void k() {}", "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1");
  for (const std::string kind : {"ptx", "cubin", "fatbin"}) {
    const std::string whole =
        kernelpad({"compile", scratch.path() / "k.cu", "--emit", kind}).output;
    const size_t cut = kind == "ptx" ? whole.rfind("ret") : whole.size() / 2;
    EXPECT_THAT(run_file(scratch.write("k." + kind, whole.substr(0, cut))),
                ends_as("invalid", "k." + kind));
  }
}

TEST_P(Launches, WhatOnlyPtxasRefusesIsACompileError) {
  EXPECT_THAT(
      run_each("float", "", "__shared__ float s[20000]; s[i] = i; __syncthreads(); y[i] = s[n - i]",
               "equals = 0"),
      ends_as("compile_error", "k.cu:2: "));
  EXPECT_THAT(run_each("float", "", "y[i] = f()", "equals = 0", "__device__ float f();"),
              has_status("compile_error"));
}

TEST_P(Launches, AGridSyncNamesTheKeyThatItNeeds) {
  EXPECT_THAT(run_each("int", "", "cooperative_groups::this_grid().sync()", "equals = 0",
                       "#include <cooperative_groups.h>"),
              ends_as("fault", "cooperative = true"));
}

TEST_P(Launches, AStrayIndexMissesTheNextSharedArray) {
  if (GetParam() == "gpu") {
    GTEST_SKIP() << "a GPU does not tell shared arrays apart";
  }
  EXPECT_THAT(run_each("int", "",
                       "__shared__ int a[256], b[256]; int t = threadIdx.x; a[t] = b[t] = 1; "
                       "__syncthreads(); y[i] = a[t + (n / 1000 << 20)] * b[t ^ 1]",
                       "equals = 1"),
              has_status("fault"));
}

TEST_P(Launches, EditedPtxRunsAgainstTheSourcesReference) {
  const std::string launch = "kernel = 'k'\ngrid = 1\nblock = 1\nargs = ['y']\n";
  const std::string file =
      write("__global__ void k(int* y) { *y += 41; }",
            "buffers.y = { type = 'int', shape = 1, init = 1 }\n[[launch]]\n" + launch +
                "[[reference]]\n" + launch + "[[check]]\nbuffer = 'y'\nagainst = 'reference'");
  std::string ptx = kernelpad({"compile", file}).output;
  EXPECT_THAT(run_file(file, {"--ptx", scratch.write("same.ptx", ptx)}), has_status("passed"));
  ptx.replace(ptx.find(", 41;"), 5, ", 9;");
  const Json mismatch =
      run_file(file, {"--ptx", scratch.write("edited.ptx", ptx)})["checks"][0]["first"][0];
  EXPECT_EQ(mismatch["got"], 10);
  EXPECT_EQ(mismatch["expected"], 42);
}

}  // namespace
}  // namespace kernelpad
