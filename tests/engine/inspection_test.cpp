#include <cmath>
#include <cstdlib>

#include <gmock/gmock.h>

#include "engine/engine.h"
#include "testing/scratch.h"

namespace kernelpad {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// y is 10 rows of 1000, and y[i] = i but for a wrong, an unwritten and a NaN element.
constexpr const char* source = R"(
struct Pair { short tag; float values[2]; };
__global__ void k(float* y, int* count, Pair* pairs) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i != 5001) y[i] = i == 2500 ? -7 : i == 9999 ? nanf("") : i;
  if (i == 0) { *count += 1; pairs[1] = {3, {4, 5}}; }
})";

constexpr const char* experiment = R"(source = "k.cu"
[buffers]
y = { type = "float", shape = [10, 1000] }
count = { type = "int", shape = 1, init = 41 }
pairs = { type = "Pair", shape = 2 }
[[launch]]
kernel = "k"
grid = 10
block = 1000
args = ["y", "count", "pairs"]
[[check]]
buffer = "y"
equals = "i"
)";

class Inspection : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    setenv("XDG_CACHE_HOME", scratch.path().c_str(), 1);
    if (GetParam() == "standin") {
      setenv("LD_LIBRARY_PATH", (program_folder() / "standin").c_str(), 1);
    }
    scratch.write("k.cu", source);
    request = {.file = scratch.write("k.toml", experiment),
               .device = GetParam() == "cpu" ? "cpu" : "gpu",
               .inspectable = true,
               .revision = 1};
    outcome = engine.process(request);
    if (GetParam() == "gpu" && outcome.report.status == Status::no_device) {
      GTEST_SKIP() << outcome.report.message;
    }
    ASSERT_EQ(outcome.buffers.size(), 3U) << outcome.report.message;
  }

  void TearDown() override { setenv("LD_LIBRARY_PATH", library_path.c_str(), 1); }

  template <typename Answer, typename What>
  Answer ask(size_t buffer, const What& what, bool before = false) {
    const BufferAnswer answer = engine.ask({0, 1, buffer, before, what});
    EXPECT_EQ(answer.problem, "");
    return std::get<Answer>(answer.what);
  }

  std::string library_path = getenv("LD_LIBRARY_PATH") != nullptr ? getenv("LD_LIBRARY_PATH") : "";
  Scratch scratch;
  Engine engine{Lifetime::one_request};
  Request request;
  Outcome outcome;
};
INSTANTIATE_TEST_SUITE_P(, Inspection, testing::Values("cpu", "standin", "gpu"),
                         [](const auto& test) { return test.param; });

TEST_P(Inspection, CellsKeepEveryMarkAtAnyZoom) {
  const auto coarse = ask<Cells>(0, CellsQuery{.row_length = 1000,
                                               .rows_per_cell = 5,
                                               .columns_per_cell = 512,
                                               .width = 3,
                                               .height = 2});
  EXPECT_THAT(coarse.marks, ElementsAre(mark::wrong, 0, mark::outside, mark::unwritten,
                                        mark::wrong | mark::not_finite, mark::outside));
  EXPECT_EQ(coarse.cells[0].least, -7);
  EXPECT_EQ(coarse.cells[1].least, 512);
  EXPECT_EQ(coarse.cells[1].most, 4999);
  EXPECT_EQ(coarse.cells[1].mean, 2755.5);
  EXPECT_TRUE(std::isnan(coarse.cells[2].mean));

  const auto fine = ask<Cells>(
      0,
      CellsQuery{.row_length = 3000, .first_row = 3, .first_column = 998, .width = 3, .height = 2});
  EXPECT_EQ(fine.cells[0].mean, 9998);
  EXPECT_THAT(fine.marks, ElementsAre(0, mark::wrong | mark::not_finite, mark::outside,
                                      mark::outside, mark::outside, mark::outside));
}

TEST_P(Inspection, GivesElementsHistogramsAndExpectedValues) {
  EXPECT_THAT(ask<Elements>(0, ElementsQuery{9998, 50}).marks,
              ElementsAre(0, mark::wrong | mark::not_finite));
  const auto histogram = ask<Histogram>(0, HistogramQuery{.bins = 2});
  EXPECT_THAT(histogram.counts, ElementsAre(4996, 5002));
  EXPECT_THAT(histogram.wrong_counts, ElementsAre(1, 0));
  EXPECT_EQ(histogram.unwritten, 1U);
  EXPECT_EQ(histogram.not_finite, 1U);
  const auto wrong = ask<Expected>(0, ExpectedQuery{2500});
  EXPECT_TRUE(wrong.failed);
  EXPECT_EQ(to_string(wrong.value.value()), "2500");
  const auto right = ask<Expected>(0, ExpectedQuery{3});
  EXPECT_FALSE(right.failed);
  EXPECT_EQ(to_string(right.value.value()), "3");
}

TEST_P(Inspection, SeesUncheckedBuffersBeforeAndAfter) {
  EXPECT_EQ(ask<Cells>(1, CellsQuery{}, true).cells[0].mean, 41);
  EXPECT_EQ(ask<Cells>(1, CellsQuery{}).cells[0].mean, 42);
  EXPECT_THAT(ask<Cells>(0, CellsQuery{}, true).marks, ElementsAre(mark::unwritten));
  const auto member = ask<Cells>(2, CellsQuery{.offset = 8, .row_length = 2, .width = 2});
  EXPECT_THAT(member.marks, ElementsAre(mark::unwritten, 0));
  EXPECT_EQ(member.cells[1].mean, 5);
  EXPECT_THAT(engine.ask({0, 1, 2, false, CellsQuery{.offset = 2}}).problem,
              HasSubstr("no scalar"));
}

TEST_P(Inspection, BuffersOutlastACompileButNotTheNextRun) {
  request.revision = 2;
  request.goal = Goal::compile;
  engine.process(request);
  EXPECT_EQ(engine.ask({0, 1}).problem, "");
  request.goal = Goal::run;
  engine.process(request);
  EXPECT_THAT(engine.ask({0, 1}).problem, HasSubstr("gone"));
  EXPECT_EQ(engine.ask({0, 2}).problem, "");
}

TEST_P(Inspection, LogsTheCompileAndTheLaunch) {
  const auto find = [&](const std::string& step, const std::string& function) {
    const auto call = std::ranges::find_if(outcome.log, [&](const LoggedCall& logged) {
      return logged.step == step && logged.function == function;
    });
    return call == outcome.log.end() ? LoggedCall() : *call;
  };
  EXPECT_THAT(find("Compile k.cu", "nvrtcCompileProgram").arguments, HasSubstr("arch"));
  const LoggedCall launch = find("Launch", GetParam() == "cpu" ? "launch" : "cuLaunchKernel");
  EXPECT_THAT(launch.arguments, HasSubstr("grid (10, 1, 1), block (1000, 1, 1)"));
  EXPECT_TRUE(launch.ok);
  EXPECT_GT(launch.ms, 0);
}

}  // namespace
}  // namespace kernelpad
