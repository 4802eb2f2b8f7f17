#include "fixture.h"

namespace kernelpad {
namespace {

using testing::HasSubstr;

class LogTest : public CompileTest {
 protected:
  static LoggedCall compile_call(const CompileResult& result) {
    const auto call = std::ranges::find(result.log, "nvrtcCompileProgram", &LoggedCall::function);
    return call != result.log.end() ? *call : LoggedCall();
  }
};

TEST_F(LogTest, HoldsEachCallWithTheOptions) {
  job.options = {"--use_fast_math"};
  const CompileResult result = compiled("__global__ void k() {}");
  ASSERT_FALSE(result.log.empty());
  EXPECT_EQ(result.log.front().function, "nvrtcCreateProgram");
  EXPECT_EQ(result.log.back().function, "nvrtcDestroyProgram");
  const LoggedCall call = compile_call(result);
  EXPECT_THAT(call.arguments, HasSubstr("--gpu-architecture=sm_90"));
  EXPECT_THAT(call.arguments, HasSubstr("--use_fast_math"));
  EXPECT_EQ(call.result, "NVRTC_SUCCESS");
  EXPECT_GT(call.ms, 0);
}

TEST_F(LogTest, OutlastsAFailure) {
  const LoggedCall call = compile_call(compile("__global__ void k() { wrong; }"));
  EXPECT_EQ(call.result, "NVRTC_ERROR_COMPILATION");
  EXPECT_FALSE(call.ok);
}

}  // namespace
}  // namespace kernelpad
