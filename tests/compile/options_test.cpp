#include <filesystem>

#include "fixture.h"

namespace kernelpad {
namespace {

using namespace testing;

class OptionsTest : public CompileTest {
 protected:
  // The message with which the first of the options is refused.
  std::string refusal(std::vector<std::string> options) {
    job.options = std::move(options);
    const CompileResult result = compile("__global__ void k() {}");
    EXPECT_EQ(result.status, Status::invalid) << job.options[0];
    EXPECT_EQ(result.culprit, job.options[0]);
    return result.error;
  }
};

TEST_F(OptionsTest, ReachNvrtcInAnySpelling) {
  job.options = {"--use_fast_math",  "-std",     "c++20", "-DA=1", "-D B=2",
                 "--define-macro=C", "-lineinfo"};
  const std::string source = R"(static_assert(__cplusplus >= 202002 && A + B + C == 4);
    __global__ void k(float* x) { *x = sinf(*x); })";
  EXPECT_THAT(compiled(source).image.ptx, HasSubstr("sin.approx"));
  EXPECT_THAT(signature_of(source).kernels, SizeIs(1));
}

TEST_F(OptionsTest, ReachPtxas) {
  job.options = {"-Xptxas", "-v,-O2", "--ptxas-options=-dlcm=cg"};
  const std::string source = "__global__ void k() {}";
  const CompileResult result = compile(source);
  EXPECT_EQ(result.error, "");
  EXPECT_THAT(lines_of(result), Contains(HasSubstr("note: Used ")));
  EXPECT_THAT(signature_of(source).kernels, SizeIs(1));
}

TEST_F(OptionsTest, ThoseThatWriteFilesAreRefused) {
  const std::string file = path("written");
  for (const std::string name : {"time", "fdevice-time-trace", "create-pch", "pch-dir"}) {
    for (const std::string& option : {"-" + name, "--" + name}) {
      const auto names_it = AllOf(HasSubstr(option), HasSubstr("writes files"));
      EXPECT_THAT(refusal({(option + "=").append(file)}), names_it);
      EXPECT_THAT(refusal({(" " + option + " ").append(file)}), names_it);
      EXPECT_THAT(refusal({option, file}), names_it);
    }
  }
  EXPECT_THAT(refusal({"-pch"}), HasSubstr("writes files"));
  EXPECT_THAT(refusal({"-Xptxas", "-v,-o," + file}), HasSubstr("writes files"));
  EXPECT_THAT(refusal({"--ptxas-options=--output-file=" + file}), HasSubstr("writes files"));
  EXPECT_THAT(refusal({"--create_pch=" + file}), HasSubstr("--create_pch"));
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(OptionsTest, ThoseThatGiveNothingToLaunchAreRefused) {
  for (const char* option : {"-arch=sm_80", "--gpu-architecture=sm_80", "-dlto", "-rdc=true", "-dc",
                             "-ewp", "--optix-ir", "--fdevice-syntax-only"}) {
    EXPECT_THAT(refusal({option}), HasSubstr("is refused: "));
  }
}

TEST_F(OptionsTest, MistakesAreNamed) {
  EXPECT_THAT(refusal({"--use-fast-math"}), HasSubstr("did you mean '--use_fast_math'?"));
  EXPECT_THAT(refusal({"-std"}), HasSubstr("needs a value"));
  EXPECT_THAT(refusal({"-G=1"}), HasSubstr("takes no value"));
  EXPECT_THAT(refusal({"-std=c++9", "-w"}), HasSubstr("invalid value"));
  EXPECT_THAT(refusal({""}), HasSubstr("is not among"));
}

TEST_F(OptionsTest, AnUnknownArchitectureListsTheOthers) {
  job.architecture = 35;
  const CompileResult result = compile("");
  EXPECT_EQ(result.status, Status::invalid);
  EXPECT_THAT(result.error, AllOf(HasSubstr("cannot compile for sm_35"), HasSubstr("sm_80, ")));
}

}  // namespace
}  // namespace kernelpad
