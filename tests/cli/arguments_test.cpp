#include "cli/cli.h"

namespace kernelpad {
namespace {

class Arguments : public OnDevice {
 protected:
  // Launches k(parameters) { body } once, with buffers f (8 floats) and d (8 doubles).
  Json call(const std::string& source, const std::string& args,
            const std::string& more = "") const {
    return run(source,
               "buffers.f = { type = 'float', shape = 8, init = 'i' }\n"
               "buffers.d = { type = 'double', shape = 8, init = 0 }\n"
               "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\nargs = " +
                   args + "\n" + more);
  }
};
KERNELPAD_ON_EVERY_DEVICE(Arguments);

TEST_P(Arguments, TakeTheTypesOfTheirParameters) {
  const Json report =
      call(R"(
#include <cuda_fp16.h>
enum class Mode : short { slow, fast = -3 };
struct Inner { bool flag; const float* at; };
struct Outer { char tag; Inner inner; int pair[2]; };
__global__ void k(Outer o, int3 v, half h, Mode m, unsigned long long big, void* none, float (*rows)[4]) {
  printf("%d %d %g %d %d %g %d %llu %d %g", o.tag, o.inner.flag, *o.inner.at, o.pair[1], v.z,
         float(h), int(m), big, none == nullptr, rows[1][1]);
})",
           "{ v = [1, 2, '1 + 2'], h = 1.5, m = 'Mode::fast', big = '0xFFFFFFFFFFFFFFFF', "
           "none = 'nullptr', rows = 'f', o = { tag = -7, pair = [8, 9], "
           "inner = { flag = true, at = 'f + 2 * 3' } } }");
  EXPECT_EQ(report["printf"], "-7 1 6 9 3 1.5 -3 18446744073709551615 1 5") << report;
}

TEST_P(Arguments, ThatDoNotFitAreRefusedByName) {
  const std::string source =
      "struct Pair { int a; int b; };\n"
      "__global__ void k(float* p, unsigned count, float gain, Pair pair) { printf(\"ran\"); }";
  const std::vector<Words> cases = {
      {"['f', 1, 1]", "no value for parameter 'pair'"},
      {"['f', 1, 1, [1, 2], 0]", "takes 4 arguments, but 'args' has 5"},
      {"{ p = 'f', cuont = 1 }", "did you mean 'count'"},
      {"['d', 1, 1, [1, 2]]", "parameter 'p' of k is float*, but buffer 'd' holds double"},
      {"[0, 1, 1, [1, 2]]", "takes a buffer or \"nullptr\""},
      {"['g', 1, 1, [1, 2]]", "'g' is not a buffer"},
      {"['f + 9', 1, 1, [1, 2]]", "at most 8"},
      {"['f', -1, 1, [1, 2]]", "-1 does not fit parameter 'count'"},
      {"['f', 1.5, 1, [1, 2]]", "1.5 does not fit parameter 'count'"},
      {"['f', 'f', 1, [1, 2]]", "parameter 'count' of k is not a pointer"},
      {"['f', 1, 1e39, [1, 2]]", "does not fit parameter 'gain'"},
      {"['f', 1, 1e-60, [1, 2]]", "does not fit parameter 'gain'"},
      {"['f', 1, { type = 'int', value = 1 }, [1, 2]]", "but the argument is int"},
      {"['f', 1, 1, 5]", "takes a table or a list of a and b"},
      {"['f', 1, 1, { a = 1 }]", "field 'b' of parameter 'pair' of k has no value"}};
  for (const Words& mistake : cases) {
    const Json report = call(source, mistake[0]);
    EXPECT_THAT(report, ends_as("invalid", mistake[1]));
    EXPECT_THAT(report, ends_as("invalid", "k.toml:8: "));
    EXPECT_EQ(report["printf"], "");
  }
}

TEST_P(Arguments, PickAnOverload) {
  const std::string source =
      "__global__ void k(float*) { printf(\"float\"); }\n"
      "__global__ void k(double*) { printf(\"double\"); }";
  EXPECT_EQ(call(source, "['d']")["printf"], "double");
  EXPECT_THAT(call(source, "['nullptr']"), ends_as("invalid", "more than one overload"));
}

TEST_P(Arguments, AnUnknownKernelListsThoseThatExist) {
  EXPECT_THAT(call("__global__ void one() {}\ntemplate <int N> __global__ void two() {}", "[]"),
              ends_as("invalid", "k.toml:5: k.cu has no kernel 'k'; it has one and two<...>"));
  EXPECT_THAT(call("template <int N> __global__ void k() {}", "[]"),
              ends_as("invalid", "is a template"));
}

TEST_P(Arguments, ATemplateTakesVars) {
  EXPECT_EQ(run("template <int N> __global__ void k() { printf(\"%d\", N); }",
                "vars.n = 3\n[[launch]]\nkernel = 'k<n * 2>'\ngrid = 1\nblock = 1",
                {"--set", "n=4"})["printf"],
            "8");
}

TEST_P(Arguments, ForAnImageStateWhatCannotBeKnown) {
  write(
      "struct S { char c; double d; };\n"
      "__global__ void k(float* p, float a, S s) { printf(\"%g %g %d %g\", p[1], a, s.c, s.d); }",
      "");
  const auto launch = [&](const std::string& kind, const std::string& args) {
    const std::string image = scratch.path() / ("image." + kind);
    EXPECT_EQ(kernelpad({"compile", scratch.path() / "k.cu", "--emit", kind, "-o", image}).status,
              0);
    scratch.write("image.toml", "source = 'image." + kind +
                                    "'\n"
                                    "buffers.f = { type = 'float', shape = 2, init = 4 }\n"
                                    "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\nargs = " +
                                    args);
    return run_file(image);
  };
  const std::string fields = "[{ type = 'char', value = 1 }, { type = 'double', value = 2 }]";
  for (const char* kind : {"ptx", "fatbin"}) {
    EXPECT_EQ(launch(kind, "['f', { type = 'float', value = 3 }, " + fields + "]")["printf"],
              "4 3 1 2");
    EXPECT_THAT(launch(kind, "['f', { type = 'double', value = 3 }, " + fields + "]"),
                ends_as("invalid", "4 bytes"));
  }
  EXPECT_THAT(launch("cubin", "['f', 3, " + fields + "]"), ends_as("invalid", "cannot be known"));
}

TEST_P(Arguments, AVariableKeepsItsInitialiserUnlessGivenOne) {
  const std::string source =
      "namespace a { __device__ int count = 5; }\n__constant__ float w[2] = {1, 2};\n"
      "__global__ void k() { a::count += w[1]; }";
  const std::string rest =
      "buffers.'a::count' = { type = 'int', symbol = true }\n"
      "[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1\nrepeat = 2\n"
      "[[check]]\nbuffer = 'a::count'\nequals = 9";
  EXPECT_THAT(run(source, rest), has_status("passed"));
  const auto with_w = [&](const std::string& keys) {
    return run(source, "buffers.w = { symbol = true, " + keys + " }\n" + rest);
  };
  EXPECT_EQ(with_w("type = 'float', init = [0, 10]")["checks"][0]["first"][0]["got"], 25);
  EXPECT_THAT(with_w("type = 'float', shape = 3"), ends_as("invalid", "12 bytes"));
  EXPECT_THAT(with_w("type = 'int', shape = 2"), ends_as("invalid", "the variable is float"));
}

}  // namespace
}  // namespace kernelpad
