#include "cli/cli.h"

namespace kernelpad {
namespace {

class Expression : public OnDevice {
 protected:
  // With a kernel that does nothing.
  Json inspect(const std::string& tables) const {
    return run("__global__ void k() {}",
               tables + "\n[[launch]]\nkernel = 'k'\ngrid = 1\nblock = 1");
  }
};
KERNELPAD_ON_EVERY_DEVICE(Expression);

TEST_P(Expression, SeesIndicesVarsAndBuffersInAnyOrder) {
  EXPECT_THAT(inspect(R"toml(
vars = { a = 0.5, n = 3 }
[buffers]
z = { type = "double", shape = [2, 2, 3], init = "a * x[i] + min(i, 1) + sqrt(i - i) + abs(0 * i) * pow(i, 0.5f) * pow(x[i], 2)" }
x = { type = "half", shape = [2, 2, "n"], init = "10 * row + col" }
[[check]]
buffer = "z"
equals = [[[0, 1.5, 2], [6, 6.5, 7]], [[1, 1.5, 2], [6, 6.5, 7]]])toml"),
              has_status("passed"));
}

TEST_P(Expression, ABodyMayReturnSeveralTypesAndUsePointers) {
  EXPECT_THAT(inspect(R"toml(
[buffers]
col = { type = "int", shape = 4, init = [1, 2, 3, "2 * 2"] }
y = { type = "int", shape = 4, init = [0, 3, 5, 7] }
[[check]]
buffer = "y"
equals = """
if (i == 0) return 0.0;
const int* pair = col + (i - 1);  // the buffer's name hides the index
return pair[0] + pair[1];""")toml"),
              has_status("passed"));
}

TEST_P(Expression, RandomDiffersByBufferElementCallAndSeed) {
  const std::string tables = R"toml(
[buffers]
x = { type = "float", shape = 100000, init = "random()" }
y = { type = "float", shape = 100000, init = "random()" }
z = { type = "double", shape = 100000, init = "random() - random()" }
mean = { type = "float", shape = 1, init = "double s = 0; for (int j = 0; j < 100000; ++j) s += x[j]; return s / 100000;" }
[[check]]
buffer = "x"
holds = "x[i] >= 0 && x[i] < 1 && z[i] != 0 && (i % 100 != 1 || (x[i] != y[i] && x[i] != x[i - 1]))"
[[check]]
buffer = "mean"
equals = 0.5
atol = 0.005
[[check]]
buffer = "x"
equals = 2)toml";
  const Json report = inspect(tables);
  ASSERT_EQ(report["checks"].size(), 3U) << report;
  EXPECT_EQ(report["checks"][0]["passed"], true);
  EXPECT_EQ(report["checks"][1]["passed"], true);
  // Saved experiments rely on these values, on every device.
  EXPECT_EQ(report["checks"][2]["first"][0]["got"], 0.038027167);
  EXPECT_NE(inspect("seed = 1" + tables)["checks"][2]["first"], report["checks"][2]["first"]);
}

TEST_P(Expression, MistakesAreNamedOnTheirLine) {
  const std::vector<Words> cases = {
      {"init = 'w + 1' }", "k.toml:3: 'init' does not compile: identifier \"w\" is undefined"},
      {"init = 'if (i) return 1;' }", "k.toml:3: 'init' does not compile"},
      {"init = 'x[i + 1]' }\nx = { type = 'int', shape = 4, init = 0 }", "reads x[4], but x has 4"},
      {"init = 'x[i]' }\nx = { type = 'int', shape = 4 }", "x, which is an output"},
      {"init = 'x[i]' }\nx = { type = 'int', shape = 4, init = 'y[i]' }", "cycle"},
      {"init = 'after.y[i]' }", "only a check can use 'after'"},
      {"init = [1, 2] }", "has 2 items, but the buffer has 4 elements"},
      {"init = 1.5 }", "1.5 does not fit"}};
  for (const Words& mistake : cases) {
    EXPECT_THAT(inspect("[buffers]\ny = { type = 'int', shape = 4, " + mistake[0]),
                ends_as("invalid", mistake[1]));
  }
}

TEST_P(Expression, ACheckThatReadsWhatNothingWroteFails) {
  for (const std::string type : {"float", "char", "int2"}) {
    EXPECT_THAT(inspect("buffers.t = { type = '" + type +
                        "', shape = 4 }\n"
                        "buffers.y = { type = 'float', shape = 4, init = 1 }\n"
                        "[[check]]\nbuffer = 'y'\nholds = '&after.t[i] != nullptr'"),
                ends_as("failed", "never written"));
  }
}

TEST_P(Expression, RandomStaysBelowOneInHalfTypes) {
  EXPECT_THAT(inspect(R"toml(
[buffers]
h = { type = "half", shape = 100000, init = "random()" }
b = { type = "__nv_bfloat16", shape = 100000, init = "random()" }
[[check]]
buffer = "h"
holds = "h[i] < 1 && b[i] < 1")toml"),
              has_status("passed"));
}

TEST_P(Expression, DefinesMeanWhatTheyMeanInTheKernel) {
  EXPECT_THAT(run_each("unsigned", "", "y[i] = i * M + (0.1f == T) + N * 2",
                       "equals = 'U(i) * M + (0.1f == T) + N * 2 + std::sqrt(0.0) * INT_MAX'\n"
                       "[defines]\nM = '2654435761u'\nT = '0.1f'\nN = '2 + 3'\nU = 'uint32_t'"),
              has_status("passed"));
}

}  // namespace
}  // namespace kernelpad
