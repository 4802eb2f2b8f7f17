#include "cli/cli.h"
#include "support/files.h"

namespace kernelpad {
namespace {

class Commands : public Cli {
 protected:
  std::string experiment(const std::string& name, const std::string& body,
                         const std::string& keys = "") const {
    scratch.write(name + ".cu", "__global__ void k(int* y) { " + body + "; }");
    return scratch.write(name + ".toml",
                         keys + "\nsource = '" + name +
                             ".cu'\n"
                             "buffers.y = { type = 'int', shape = 1 }\n"
                             "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\nargs = ['y']\n"
                             "[[check]]\nbuffer = 'y'\nequals = 1\n");
  }

  int status_of(const std::string& file) const {
    return kernelpad({"run", file, "--device", "cpu"}).status;
  }
};

TEST_F(Commands, TheExitStatusTellsTheOutcome) {
  EXPECT_EQ(status_of(experiment("a", "*y = 1")), 0);
  EXPECT_EQ(status_of(experiment("a", "*y = 2")), 1);
  EXPECT_EQ(status_of(experiment("a", "y[1] = 1")), 1);
  EXPECT_EQ(status_of(experiment("a", "*z = 1")), 2);
  EXPECT_EQ(status_of(scratch.path() / "absent.toml"), 2);
  EXPECT_EQ(status_of(experiment("a", "asm volatile(\"wgmma.fence.sync.aligned;\")")), 3);
  EXPECT_EQ(kernelpad({"run", experiment("a", "*y = 1"), "--device", "gpu:99"}).status, 3);
}

TEST_F(Commands, JsonIsPrintedWhateverHappens) {
  const std::string file = experiment("a", "*y = 1");
  const auto report = [&](const Words& arguments) {
    return Json::parse(kernelpad(arguments).output);
  };
  EXPECT_THAT(report({"run", "absent.toml", "--json"}), ends_as("invalid", "No such file"));
  EXPECT_THAT(report({"run", file, "--json", "--fast"}), ends_as("invalid", "--fast"));
  EXPECT_THAT(report({"run", file, "--json", "--device", "tpu"}), ends_as("invalid", "gpu:N"));
  environment.emplace_back("CUDA_VISIBLE_DEVICES=");
  EXPECT_THAT(report({"run", file, "--json", "--device", "gpu"}), ends_as("no_device", "no GPU"));
  EXPECT_EQ(report({"run", file, "--json"})["device"]["kind"], "cpu");
}

TEST_F(Commands, TextShowsTheLineOfAnError) {
  const std::string text = kernelpad({"run", experiment("a", "*z = 1"), "--device", "cpu"}).output;
  EXPECT_THAT(text, HasSubstr("a.cu:1:30: error: identifier \"z\" is undefined\n"
                              "    1 | __global__ void k(int* y) { *z = 1; }\n"
                              "      |                              ^\n"));
}

TEST_F(Commands, ASourceUsesTheExperimentBesideIt) {
  experiment("a b", "*y = VALUE");
  const std::string source = scratch.path() / "a b.cu";
  EXPECT_EQ(kernelpad({"run", source, "-D", "VALUE=1"}).status, 0);
  EXPECT_EQ(kernelpad({"run", "-DVALUE=2", source}).status, 1);
}

TEST_F(Commands, TestCountsAndWritesItsResults) {
  experiment("good", "*y = 1");
  experiment("bad", "*y = 2");
  experiment("bug", "y[1] = 1", "expect = 'out_of_bounds'");
  experiment("big", "*y = 1", "requires = 'gpu'");
  scratch.write("more/unchecked.toml",
                "source = '../good.cu'\nbuffers.y = { type = 'int', shape = 1 }\n"
                "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\nargs = ['y']");
  const std::string junit = scratch.path() / "results.xml";
  const std::string csv = scratch.path() / "results.csv";
  const ProcessOutput result = kernelpad(
      {"test", scratch.path(), "--device", "cpu", "-j", "2", "--junit", junit, "--csv", csv});
  EXPECT_THAT(result.output, testing::EndsWith("\n2 passed, 2 failed, 1 skipped\n"));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(read_file(junit), HasSubstr(R"(tests="5" failures="2" errors="0" skipped="1")"));
  EXPECT_THAT(read_file(csv), HasSubstr("unchecked.toml\",failed,unchecked,"));
}

TEST_F(Commands, TestRefusesAFolderWithNoExperiment) {
  EXPECT_EQ(kernelpad({"test", scratch.path()}).status, 2);
}

TEST_F(Commands, CompileEmitsEachForm) {
  const std::string source = scratch.write(
      "k.cu",
      "__global__ void k(const float* x, int n) {}\ntemplate <class T> __global__ void t(T v) {}");
  const Json signature = Json::parse(
      kernelpad({"compile", source, "--emit", "signature", "--kernel", "t<double>"}).output);
  EXPECT_EQ(signature["kernels"][0]["parameters"][0]["name"], "x");
  EXPECT_EQ(signature["kernels"][0]["parameters"][0]["type"], "const float*");
  EXPECT_EQ(signature["kernels"][1]["name"], "t<double>");
  EXPECT_THAT(kernelpad({"compile", source, "--arch", "sm_80"}).output, HasSubstr(".target sm_80"));
  EXPECT_THAT(kernelpad({"compile", source, "--emit", "cubin"}).output,
              testing::StartsWith("\177ELF"));
  EXPECT_THAT(kernelpad({"compile", source, "--emit", "sass"}).output, HasSubstr("EXIT"));
  EXPECT_EQ(kernelpad({"compile", source, "--arch", "sm_12"}).status, 2);
  EXPECT_THAT(kernelpad({"compile", source, "-o", source}).error, HasSubstr("is an input"));
}

TEST_F(Commands, DevicesSaysWhyThereIsNoGpu) {
  environment.emplace_back("CUDA_VISIBLE_DEVICES=");
  const std::string text = kernelpad({"devices"}).output;
  EXPECT_THAT(text, HasSubstr("1,024 threads"));
  EXPECT_THAT(text, HasSubstr("NVRTC   1"));
  EXPECT_THAT(text, HasSubstr("No GPU can be used: "));
}

TEST_F(Commands, WithNoDisplayItNamesRun) {
  environment.insert(environment.end(), {"DISPLAY=", "WAYLAND_DISPLAY="});
  const ProcessOutput result = kernelpad({});
  EXPECT_THAT(result.error, HasSubstr("kernelpad run"));
  EXPECT_EQ(result.status, 2);
}

}  // namespace
}  // namespace kernelpad
