#include "fixture.h"

namespace kernelpad {
namespace {

using namespace testing;
using DiagnosticsTest = CompileTest;

TEST_F(DiagnosticsTest, HaveTheUsersLinesAndColumns) {
  job.defines = {{"N", "4"}};
  scratch.write("a.h", "#pragma once\n\n#warning old\n");
  const CompileResult result = compile(
      "#include <cstdint>\n#define N \\\n  8\n#include \"a.h\"\n"
      "__global__ void k() {\n\tint spare; /* é */ missing(N);\n}");
  EXPECT_EQ(result.status, Status::compile_error);
  EXPECT_EQ(result.error, "k.cu does not compile: identifier \"missing\" is undefined");
  EXPECT_THAT(
      lines_of(result),
      ElementsAre("a.h:3:2: warning: #warning directive: old",
                  "k.cu:6:22: error: identifier \"missing\" is undefined",
                  "k.cu:6:6: warning: variable \"spare\" was declared but never referenced"));
}

TEST_F(DiagnosticsTest, KeepContinuationsAndNotes) {
  const CompileResult result = compile(R"(__device__ void f(int);
__device__ void f(float);
__global__ void k() {
            f(1.0);
  f();
})");
  EXPECT_THAT(result.error, EndsWith("(and 1 more error)"));
  EXPECT_THAT(lines_of(result),
              ElementsAre(AllOf(StartsWith("k.cu:4:13: error: more than one instance"),
                                EndsWith("\n  argument types are: (double)")),
                          StartsWith("k.cu:5:3: error: no instance"),
                          StartsWith("k.cu:2:17: note:"), StartsWith("k.cu:1:17: note:")));
}

TEST_F(DiagnosticsTest, SayWhereATemplateWasInstantiated) {
  scratch.write("a.h", "template <class T> __device__ void set(T x) { x.y = 1; }");
  EXPECT_THAT(
      lines_of(compile("#include \"a.h\"\n__global__ void k() { set(1); }")),
      ElementsAre(StartsWith("a.h:1:47: error:"), "k.cu:2:0: note: instantiated from here"));
}

TEST_F(DiagnosticsTest, AnErrorInAToolkitTemplateIsOnTheUsersLine) {
  const std::vector<std::string> lines = lines_of(compile(R"(#include <cub/warp/warp_reduce.cuh>
    struct NoPlus { int value; };
    __global__ void k(NoPlus* x) {
      __shared__ cub::WarpReduce<NoPlus>::TempStorage storage;
      x[0] = cub::WarpReduce<NoPlus>(storage).Sum(x[1]);
    })"));
  ASSERT_GE(lines.size(), 2);
  EXPECT_THAT(lines[0], StartsWith("k.cu:5:0: error:"));
  EXPECT_THAT(lines[1], AllOf(HasSubstr("/cub/warp/"), HasSubstr(": note: ")));
}

TEST_F(DiagnosticsTest, AnErrorInAToolkitHeaderIsOnItsInclude) {
  job.precompile_headers = true;
  const std::vector<std::string> lines = lines_of(
      compile("#include <cstdio>\n#define __x 3\n#include <cuda_fp16.h>\n#include <cmath>"));
  ASSERT_GE(lines.size(), 2);
  EXPECT_THAT(lines[0], StartsWith("k.cu:3:0: error:"));
  EXPECT_THAT(lines[1], HasSubstr("cuda_fp16.h"));
}

TEST_F(DiagnosticsTest, AMissingHeaderIsOnItsLine) {
  EXPECT_THAT(
      lines_of(compile("\n#include <absent.h>")),
      ElementsAre(MatchesRegex("k.cu:2:[0-9]+: error: cannot open source file \"absent.h\"")));
}

TEST_F(DiagnosticsTest, AnUnfinishedSourceIsReportedOnItsLastLine) {
  EXPECT_THAT(lines_of(compile("\n__global__ void k(int n)\n// to do\n")),
              ElementsAre(StartsWith("k.cu:2:0: error: expected")));
}

TEST_F(DiagnosticsTest, NameFilesByTheirPaths) {
  EXPECT_THAT(compile("#include \"k.cu\"").error, HasSubstr(job.file + "\" includes itself"));
}

TEST_F(DiagnosticsTest, TooMuchSharedMemoryIsOnTheKernel) {
  const CompileResult result = compile(R"(__global__ void fine() {}
    namespace ops { __global__ void big(float* x) {
      __shared__ float tile[20000];
      tile[threadIdx.x] = *x;
      *x = tile[blockIdx.x];
    } })");
  EXPECT_EQ(result.status, Status::compile_error);
  EXPECT_THAT(lines_of(result),
              ElementsAre("k.cu:2:0: error: Entry function 'ops::big' uses too much shared data "
                          "(80,000 bytes, 49,152 max)"));
}

TEST_F(DiagnosticsTest, BadInlineAssemblyIsOnItsLine) {
  const CompileResult result = compile("__global__ void k() {\n\n  asm(\"nonsense;\");\n}");
  EXPECT_EQ(result.status, Status::compile_error);
  EXPECT_THAT(lines_of(result),
              ElementsAre(AllOf(StartsWith("k.cu:3:3: error:"), HasSubstr("nonsense"))));
}

TEST_F(DiagnosticsTest, AnInstructionThatTheTargetLacksIsOnItsCall) {
  job.architecture = 75;
  const CompileResult result = compile(R"(#include <cuda_fp16.h>
    __device__ __forceinline__ void wait() { asm volatile("cp.async.wait_all;"); }
    __global__ void k() { wait(); })");
  EXPECT_THAT(lines_of(result), Contains(AllOf(StartsWith("k.cu:2:"), HasSubstr("sm_80"))));
}

TEST_F(DiagnosticsTest, AnUndefinedFunctionIsNamed) {
  EXPECT_THAT(lines_of(compile("__device__ void later(int);\n__global__ void k() { later(1); }")),
              ElementsAre("k.cu:0:0: error: Unresolved extern function 'later'"));
}

}  // namespace
}  // namespace kernelpad
