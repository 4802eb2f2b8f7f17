#include "fixture.h"

namespace kernelpad {
namespace {

using namespace testing;
using CodeTest = CompileTest;

constexpr const char* store = "__global__ void k(int* out) { *out = 41; }";

TEST_F(CodeTest, GivesPtxWithLinesAndACubin) {
  job.architecture = 80;
  const CompileResult result = compiled(store);
  EXPECT_EQ(result.image.name, job.file);
  EXPECT_THAT(result.image.ptx,
              AllOf(HasSubstr(".target sm_80"), HasSubstr(".loc\t1 1 "),
                    HasSubstr(".file\t1 \"" + job.file + "\""), Not(HasSubstr("__kernelpad"))));
  EXPECT_THAT(result.image.binary, StartsWith("\177ELF"));
}

TEST_F(CodeTest, CanStopAtPtx) {
  job.cubin = false;
  const CompileResult result = compiled(store);
  EXPECT_THAT(result.image.ptx, HasSubstr(".entry _Z1kPi"));
  EXPECT_EQ(result.image.binary, "");
}

TEST_F(CodeTest, PrintfAndAssertNeedNoHeader) {
  const std::string source = R"(__global__ void k(int n) { printf("%d", n); assert(n); })";
  EXPECT_THAT(compiled(source).image.ptx, AllOf(HasSubstr("vprintf"), HasSubstr("__assertfail")));
  EXPECT_THAT(compiled("#include <cassert>\n" + source).image.ptx, HasSubstr("__assertfail"));
  EXPECT_THAT(compiled("#define NDEBUG\n#include <cassert>\n" + source).image.ptx,
              Not(HasSubstr("__assertfail")));
  job.defines = {{"NDEBUG", "1"}};
  EXPECT_THAT(compiled(source).image.ptx, Not(HasSubstr("__assertfail")));
}

constexpr const char* standard_includes = R"(
  #include <cstdio>
  #include <stdio.h>
  #include <cstdint>
  #include <stdint.h>
  #include <cmath>
  #include "math.h"
  #include <cassert>
  #include <cfloat>
  #include <climits>
  #include <cstddef>
  #include <cstdlib>
  #include <cstring>
  #include <cuda.h>
  #include <cuda_runtime.h>
  #include <device_launch_parameters.h>
)";

constexpr const char* standard_uses = R"(
  struct Pair { char a; double b; };
  static_assert(offsetof(Pair, b) == 8);
  static_assert(INT64_MIN == -INT64_C(9223372036854775807) - 1 && UINT8_MAX == 255);
  static_assert(SIZE_MAX == ~size_t(0) && INT_MAX == int(~0u / 2) && CUDA_VERSION >= 12000);
  static_assert(1 + FLT_EPSILON > 1 && 1 + FLT_EPSILON / 2 == 1 && 1 + DBL_EPSILON / 2 == 1);
  __device__ float special[] = {INFINITY, NAN, FLT_MAX, FLT_MIN};
  __global__ void k(std::int64_t* wide, float* x) {
    long long* same = wide;
    *x = std::sqrt(*x) * M_PI + std::abs(*same) + std::isnan(*x) + uint8_t(1);
    std::printf("%f", special[*same]);
  })";

TEST_F(CodeTest, StandardHeadersWork) {
  EXPECT_THAT(compiled(std::string(standard_includes) + standard_uses).image.ptx,
              ContainsRegex("0, 0, 128, 127, [0-9]+, [0-9]+, (192|255), (127|255), "
                            "255, 255, 127, 127, 0, 0, 128"));
}

TEST_F(CodeTest, StandardHeadersAgreeWithTheToolkits) {
  const std::string toolkit = R"(
    #include <cuda/std/cstdint>
    #include <cuda/std/cfloat>
    #include <cuda/std/cmath>
    #include <curand_kernel.h>
  )";
  job.cubin = false;
  const std::string uses = "__global__ void k(int64_t* x) { *x = std::fmin(INFINITY, FLT_MAX); }";
  compiled(standard_includes + toolkit + uses);
  compiled(toolkit + standard_includes + uses);
}

// Here a macro keeps the #include from being rewritten, as those in the toolkit's headers are not.
TEST_F(CodeTest, StandInsHideNoFileOfTheSameName) {
  scratch.write("climits", "#define OWN 1");
  compiled("#define NAME \"climits\"\n#include NAME\nstatic_assert(OWN);");
}

TEST_F(CodeTest, TakesFilesAsPeopleSaveThem) {
  job.file = path("a \"b\" (1): é\\/k.cu");
  const CompileResult result = compile("\xEF\xBB\xBF#define A \\\r\n 1 // caf\xE9\r\n  wrong;");
  ASSERT_FALSE(result.diagnostics.empty());
  EXPECT_EQ(result.diagnostics[0].where, (Location{job.file, 3, 3}));
  EXPECT_EQ(signature_of(store).kernels.at(0).where.file, job.file);
}

TEST_F(CodeTest, ANulByteIsNotTheEndOfTheSource) {
  const CompileResult result = compile(std::string("// one\n// two\0 three", 20));
  EXPECT_EQ(result.status, Status::compile_error);
  EXPECT_THAT(lines_of(result), ElementsAre(StartsWith("k.cu:2:0: error: the file holds a NUL")));
}

TEST_F(CodeTest, TheHarnessHasMathsVectorsAndHalves) {
  job.goal = CompileGoal::harness;
  job.unsaved[job.file] = R"(#include <cuda_fp16.h>
    #include <cuda_bf16.h>
    extern "C" __global__ void fill(float4* out, half* a, __nv_bfloat16* b) {
      *out = make_float4(*a, *b, erff(out->x), max(1, __popc(atomicAdd((int*)a, 1))));
    })";
  const CompileResult result = compiler.compile(job);
  EXPECT_EQ(result.error, "");
  EXPECT_THAT(result.image.ptx, AllOf(HasSubstr(".entry fill"), Not(HasSubstr(".loc\t"))));
  EXPECT_NE(result.image.binary, "");
}

TEST_F(CodeTest, TheHarnessPointsAtTheExperiment) {
  job.goal = CompileGoal::harness;
  job.unsaved[job.file] = "__global__ void fill() {\n#line 12 \"" + path("k.toml") + "\"\n  m;\n}";
  EXPECT_THAT(lines_of(compiler.compile(job)),
              ElementsAre("k.toml:12:3: error: identifier \"m\" is undefined"));
}

TEST_F(CodeTest, AMissingNvrtcIsAResult) {
  EXPECT_THAT(describe_toolkit().architectures, Contains(90));
  const ScopedVariable toolkit("KERNELPAD_CUDA", path("cuda"));
  EXPECT_THAT(describe_toolkit().problem,
              AllOf(HasSubstr(path("cuda")), HasSubstr("KERNELPAD_CUDA")));
  scratch.write("cuda/lib64/libnvrtc.so.12", "damaged");
  const CompileResult result = compile(store);
  EXPECT_EQ(result.status, Status::invalid);
  EXPECT_THAT(result.error, AllOf(HasSubstr("no usable NVRTC"), HasSubstr("libnvrtc.so.12")));
}

}  // namespace
}  // namespace kernelpad
