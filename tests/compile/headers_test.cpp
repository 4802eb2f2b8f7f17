#include <filesystem>

#include "fixture.h"

namespace kernelpad {
namespace {

using namespace testing;

class HeadersTest : public CompileTest {
 protected:
  auto read(std::string_view name, const std::string& text) const {
    return FieldsAre(path(name), true, std::hash<std::string>()(text));
  }
  auto absent(std::string_view name) const { return FieldsAre(path(name), false, 0); }
};

TEST_F(HeadersTest, AreFoundBesideTheirIncluderAndThenInFolders) {
  scratch.write("lib/a.h", "#include \"b.h\"\n#include \"../c.h\"");
  scratch.write("lib/b.h", "#define B 1");
  scratch.write("b.h", "#error beside the main file");
  scratch.write("c.h", "#define C 2");
  scratch.write("second/d.h", "#define D 3");
  scratch.write("d.h", "#error not for angle brackets");
  job.include_folders = {path("first")};
  job.options = {"-I", "second"};
  const std::string source = "#include \"lib/a.h\"\n#include <d.h>\nstatic_assert(B + C == D);";
  EXPECT_THAT(
      compiled(source).dependencies,
      ElementsAre(read("k.cu", source), read("lib/a.h", "#include \"b.h\"\n#include \"../c.h\""),
                  read("lib/b.h", "#define B 1"), read("c.h", "#define C 2"), absent("first/d.h"),
                  read("second/d.h", "#define D 3")));
}

TEST_F(HeadersTest, UnsavedTextTakesThePlaceOfTheDisk) {
  scratch.write("a.h", "#error on disk");
  job.unsaved = {{path("a.h"), "#include \"new/b.h\""}, {path("new/b.h"), "#define B 1"}};
  EXPECT_THAT(compiled("#include \"a.h\"\nstatic_assert(B);").dependencies,
              Contains(read("new/b.h", "#define B 1")));
}

TEST_F(HeadersTest, FailuresHaveDependenciesToo) {
  EXPECT_THAT(compiler.compile(job).dependencies, ElementsAre(absent("k.cu")));
  EXPECT_THAT(compile("#include \"a.h\"").dependencies, ElementsAre(_, absent("a.h")));
  job.options = {"--wrong"};
  EXPECT_THAT(compile("").dependencies, ElementsAre(read("k.cu", "")));
}

TEST_F(HeadersTest, OnlyRealDirectivesCount) {
  const CompileResult result = compiled(R"source(// #include "a.h" \
    #include "b.h"
    /*
    #include "c.h" */
    __device__ const char* text = R"x(
    #include "d.h" )" )x";
    #if 0
    it's not /* an open comment or string
    #endif
    static_assert(1'000 == 1000); /*
    #include "e.h" */
    /* first */ # /* second */ include \
       <cstdio>
    static_assert(__LINE__ == 14);)source");
  EXPECT_THAT(result.dependencies, SizeIs(1));
}

TEST_F(HeadersTest, PragmaOnceHoldsThroughCyclesAndLinks) {
  scratch.write("lib/a.h", "#pragma once\n#include \"b.h\"\nstruct A {};");
  scratch.write("lib/b.h", "#pragma once\n#include \"a.h\"\nstruct B {};");
  std::filesystem::create_directory_symlink("lib", path("link"));
  compiled("#include \"lib/a.h\"\n#include \"link/a.h\"\n#include \"./lib/../lib/b.h\"");
}

TEST_F(HeadersTest, HasIncludeSeesThem) {
  job.unsaved[path("a.h")] = "";
  EXPECT_THAT(compiled("#if !__has_include(\"a.h\") || __has_include(\"b.h\")\n#error\n#endif")
                  .dependencies,
              ElementsAre(_, read("a.h", ""), absent("b.h")));
}

TEST_F(HeadersTest, AMacroMayNameThem) {
  scratch.write("fast.h", "#error on disk");
  job.unsaved[path("fast.h")] = "#define SPEED 2";
  job.defines = {{"VARIANT", "\"fast.h\""}};
  EXPECT_THAT(compiled("#include VARIANT\nstatic_assert(SPEED == 2);").dependencies,
              Contains(read("fast.h", "#define SPEED 2")));

  scratch.write("lib/a.h", "#include VARIANT");
  scratch.write("lib/fast.h", "");
  EXPECT_THAT(compile("#include VARIANT\n#include \"lib/a.h\"").error, HasSubstr("could be"));
}

TEST_F(HeadersTest, AMacroMayGiveAnAbsolutePath) {
  scratch.write("fast.h", "#error on disk");
  job.unsaved[path("fast.h")] = "";
  const std::string literal = '"' + path("fast.h") + '"';
  EXPECT_THAT(compiled("#define VARIANT " + literal + "\n#include VARIANT").dependencies,
              Contains(read("fast.h", "")));
  job.defines = {{"VARIANT", literal}};
  EXPECT_THAT(compiled("#include VARIANT").dependencies, Contains(read("fast.h", "")));
}

TEST_F(HeadersTest, AnOptionMayPutOneFirst) {
  scratch.write("first.h", "#define FIRST 1");
  job.options = {"--pre-include=first.h"};
  EXPECT_THAT(compiled("static_assert(FIRST);").dependencies,
              Contains(read("first.h", "#define FIRST 1")));
  job.options = {"-include absent.h"};
  EXPECT_EQ(compile("").culprit, "-include absent.h");
}

TEST_F(HeadersTest, DefinesReplaceThoseOfTheSource) {
  job.defines = {{"N", "1"}, {"TILE", "32"}, {"N", "7"}, {"TWICE(x)", "((x) * 2)"}};
  scratch.write("a.h", "#define TILE /* rows\n and columns */ 16 // the default");
  compiled(R"(#include "a.h"
    #define N 3
    #define NN 5
    static_assert(N == 7 && TILE == 32 && TWICE(NN) == 10 && __LINE__ == 4);
    #undef N
    #include <cfloat>
    constexpr int N = 2;
    #define N 4
    static_assert(N == 7);)");
}

TEST_F(HeadersTest, DefinesDoNotReachTheToolkit) {
  job.defines = {{"width", "3"}, {"T", "5"}, {"x", "7"}, {"message", "1"}, {"M_PI", "3"}};
  scratch.write("a.h", "static_assert(T == 5);\n#include \"cuda_bf16.h\"");
  compiled(R"(static_assert(width == 3);
    #include <cuda_fp16.h>
    #include "a.h"
    #include <cmath>
    static_assert(width + T + x + M_PI == 18);)");
}

TEST_F(HeadersTest, TheSourcesOwnMacrosDoReachTheToolkit) {
  const std::string rest = "#include <cuda_fp16.h>\n__global__ void k(half* x) { *x = 1.0f; }";
  for (const bool precompile : {false, true}) {
    job.precompile_headers = precompile;
    compiled(rest);
    EXPECT_EQ(compile("#define __CUDA_NO_HALF_CONVERSIONS__\n" + rest).status,
              Status::compile_error);
  }
}

TEST_F(HeadersTest, ADefineMustBeOneMacro) {
  for (const Define& define : {Define{"2x", "1"}, Define{"A B", "1"}, Define{"A", "1\n#error"},
                               Define{"A", "1 \\"}, Define{"A", "1 /*"}}) {
    job.defines = {define};
    const CompileResult result = compile("");
    EXPECT_EQ(result.status, Status::invalid) << define.value;
    EXPECT_EQ(result.culprit, define.name);
  }
}

}  // namespace
}  // namespace kernelpad
