#include <filesystem>

#include "fixture.h"

namespace kernelpad {
namespace {

namespace fs = std::filesystem;
using namespace testing;

class PrecompiledTest : public CompileTest {
 protected:
  void SetUp() override {
    if (describe_toolkit().version < 12080) {
      GTEST_SKIP() << "this NVRTC cannot precompile";
    }
    job.precompile_headers = true;
    job.cubin = false;
  }

  std::vector<fs::path> precompiled_files() const {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::recursive_directory_iterator(scratch.path())) {
      if (file.extension() == ".pch") {
        files.push_back(file);
      }
    }
    return files;
  }

  // Compiles twice, so as to make the header and to use it, and expects what a plain compile gives.
  void expect_as_if_plain(const std::string& source) {
    job.precompile_headers = false;
    const CompileResult plain = compile(source);
    job.precompile_headers = true;
    for (int turn = 0; turn < 2; ++turn) {
      const CompileResult result = compile(source);
      EXPECT_EQ(result.image.ptx, plain.image.ptx) << source;
      EXPECT_EQ(lines_of(result), lines_of(plain)) << source;
    }
  }

  const std::string half_header = "#include <cuda_fp16.h>\n";
  const std::string store = "__global__ void k(half* h, int* out) { *out = VALUE; }";
};

TEST_F(PrecompiledTest, OneHeaderServesEditsOfLocalHeadersAndDefines) {
  job.include_folders = {path("include")};
  const std::string source = "#include \"a.h\"\n#include <b.h>\n#define C 0\n" + store;
  std::vector<fs::path> first;
  for (int turn = 1; turn <= 3; ++turn) {
    const std::string digit = std::to_string(turn);
    job.unsaved[path("a.h")] =
        "#ifndef A_H\n#define A_H\n" + half_header + "#define A " + digit + "00\n#endif";
    scratch.write("include/b.h", "constexpr int B = " + digit + "0;");
    job.defines = {{"C", digit}, {"VALUE", "A + B + C"}};
    EXPECT_THAT(compiled(source).image.ptx, HasSubstr(", " + std::to_string(turn * 111) + ";"));
    first = turn == 1 ? precompiled_files() : first;
    EXPECT_THAT(precompiled_files(), AllOf(SizeIs(1), Eq(first)));
  }
}

TEST_F(PrecompiledTest, WhatComesBeforeTheToolkitsHeaderIsNeverStale) {
  const std::string source = "#include \"a.h\"\n" + half_header + store;
  for (const std::string value : {"11", "22", "11"}) {
    scratch.write("a.h", "#pragma once\n#define VALUE " + value);
    EXPECT_THAT(compiled(source).image.ptx, HasSubstr(", " + value + ";"));
  }
  EXPECT_THAT(precompiled_files(), SizeIs(2));
}

TEST_F(PrecompiledTest, OptionsAndShadowingHeadersAreNeverStale) {
  for (const std::string value : {"11", "22"}) {
    job.options = {"-DVALUE=" + value, "-Iinclude"};
    EXPECT_THAT(compiled(half_header + store).image.ptx, HasSubstr(", " + value + ";"));
  }
  job.architecture = 80;
  EXPECT_THAT(compiled(half_header + store).image.ptx, HasSubstr(".target sm_80"));
  scratch.write("include/cuda_fp16.h", "#error the user's own");
  EXPECT_THAT(compile(half_header + store).error, HasSubstr("the user's own"));
}

TEST_F(PrecompiledTest, ChangesNoMeaningAndNoMessage) {
  const std::string use = "\n__global__ void k(double* x) { int spare; *x = M_PI; assert(x); }";
  scratch.write("guarded.h", "#ifndef G\n#define G\n#define M_PI 3\n#include <cmath>\n#endif");
  scratch.write("same_guard.h", "#ifndef G\n#define G\n#undef M_PI\n#include <cfloat>\n#endif");
  scratch.write("bare.h", "#define M_PI 4\n#include <cmath>");
  for (const char* top : {
           "#define M_PI 3\n#include <cmath>",
           "#undef M_PI\n#include <cmath>",
           "#include <cmath>\n#undef M_PI\n#define M_PI 5\n#include <cfloat>",
           "#define M_PI 3\n#define M_PI 4\n#include <cmath>",
           "#include <cassert>\n#define NDEBUG\n#include <cmath>",
           "#define NDEBUG\n#include <cassert>\n#undef NDEBUG\n#include <cmath>",
           "#ifndef M_PI\n#define M_PI 6\n#endif\n#include <cmath>",
           "#include \"guarded.h\"\n#include \"same_guard.h\"\n#include \"guarded.h\"",
           "#include \"bare.h\"\n#undef M_PI\n#include \"bare.h\"",
           "#include <cfloat>\n#include <absent.h>",
           "#include <cmath>\nwrong;",
       }) {
    expect_as_if_plain(top + use);
  }
}

TEST_F(PrecompiledTest, ServesCooperativeGroupsAndCubForBothGoals) {
  const std::string source = R"(#include <cooperative_groups.h>
    #include <cub/cub.cuh>
    __global__ void k(int* x) {
      __shared__ cub::BlockScan<int, 64>::TempStorage storage;
      int& mine = x[cooperative_groups::this_thread_block().thread_rank()];
      cub::BlockScan<int, 64>(storage).InclusiveSum(mine, mine);
    })";
  job.defines = {{"T", "1"}, {"N", "2"}};
  for (int turn = 0; turn < 2; ++turn) {
    job.goal = CompileGoal::code;
    EXPECT_THAT(compiled(source).image.ptx, HasSubstr("shfl"));
    const Signature signature = signature_of(source);
    EXPECT_THAT(signature.kernels, SizeIs(1));
    EXPECT_THAT(signature.variables, IsEmpty());
    EXPECT_THAT(precompiled_files(), SizeIs(2));
  }
}

TEST_F(PrecompiledTest, AnErrorInTheFirstCompileDoesNotLoseTheHeader) {
  EXPECT_EQ(compile(half_header + store).status, Status::compile_error);
  EXPECT_THAT(precompiled_files(), SizeIs(1));
}

TEST_F(PrecompiledTest, FilesAreBoundedAndRemoved) {
  for (int turn = 0; turn < 10; ++turn) {
    compiled("#define TURN " + std::to_string(turn) + "\n#include <cstdio>");
  }
  EXPECT_THAT(precompiled_files(), SizeIs(8));
  compiler.remove_files();
  compiled("#define TURN 9\n#include <cstdio>");
  compiled("#include <cmath>");
  EXPECT_THAT(precompiled_files(), IsEmpty());
}

TEST_F(PrecompiledTest, OnlyTheFilesOfDeadProcessesAreSwept) {
  compiled("#include <cstdio>");
  const std::vector<fs::path> live = precompiled_files();
  scratch.write("cache/kernelpad/precompiled/killed/1.pch", "");
  EXPECT_EQ(Compiler().compile(job).error, "");
  EXPECT_THAT(precompiled_files(), AllOf(SizeIs(1), Eq(live)));
}

TEST_F(PrecompiledTest, AClearedCacheOnlyCostsTime) {
  compiled("#include <cstdio>");
  fs::remove_all(path("cache"));
  expect_as_if_plain("#include <cstdio>");
  EXPECT_THAT(precompiled_files(), SizeIs(1));
}

TEST_F(PrecompiledTest, AnUnwritableCacheOnlyCostsTime) {
  scratch.write("cache", "a file where the folder should be");
  compiled(half_header);
  EXPECT_THAT(precompiled_files(), IsEmpty());
}

}  // namespace
}  // namespace kernelpad
