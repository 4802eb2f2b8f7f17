#include <gmock/gmock.h>

#include "model/form/reading.h"
#include "model/form/stops.h"

namespace kernelpad::gui {
namespace {

using patch::Path;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::MatchesRegex;

constexpr const char* experiment = R"toml(source = "a.cu"
vars = { n = "1 << 20", a = 2.0 }
[buffers]
x = { type = "float", shape = "n", init = 1 }
y = { type = "float", shape = "n" }
[[launch]]
kernel = "k"
grid = "ceil_div(n, 256)"
block = 256
args = ["a / 8", "x", "y"]
[[launch]]
kernel = "k"
grid = [1, "n / 0"]
block = "n / 2048"
)toml";

Reading read(const std::string& text) {
  return read_form(parse_toml(text, "a.toml"), text);
}

std::vector<std::string> stops_of(const std::string& value) {
  const std::string text = "v = " + value;
  return slider_stops(parse_toml(text, "").children.front(), text);
}

TEST(FormReading, EvaluatesWhatItCanAndBlamesTheRest) {
  const Reading reading = read(experiment);
  EXPECT_EQ(reading.values.at({"vars", "n"}), "1,048,576");
  EXPECT_EQ(reading.values.at({"launch", 0, "args", 0}), "0.25");
  EXPECT_EQ(reading.values.at({"launch", 1, "block"}), "512");
  EXPECT_FALSE(reading.values.contains({"launch", 0, "block"}));
  const Coverage& coverage = reading.coverage.at({"launch", 0});
  EXPECT_EQ(coverage.threads, "4,096 blocks × 256 = 1,048,576 threads");
  EXPECT_EQ(coverage.elements, "for 1,048,576 elements of y");
  ASSERT_EQ(reading.problems.size(), 1);
  EXPECT_EQ(reading.problems[0].path, (Path{"launch", 1, "grid", 1}));
}

TEST(FormReading, ABadVarOrKeyIsBlamedOnItsField) {
  const Reading reading = read("source = 'a.cu'\nseed = 0.5\n[vars]\nm = 'n'\nn = '1 +'\n");
  ASSERT_EQ(reading.problems.size(), 2);
  EXPECT_EQ(reading.problems[0].path, Path{"seed"});
  EXPECT_EQ(reading.problems[1].path, (Path{"vars", "n"}));
}

TEST(FormReading, ValuesOfTheWrongKindAreOnlyProblems) {
  for (const char* text : {"launch = 1", "launch = { a = 1 }", "vars = [1]", "buffers = ['x']",
                           "launch = [{ grid = [], block = {}, args = 'x' }]", "check = [[1]]"}) {
    EXPECT_FALSE(read(std::string("source = 'a.cu'\n") + text).problems.empty()) << text;
  }
}

TEST(FormReading, APlaceNamesItsValue) {
  const Node root = parse_toml(experiment, "");
  EXPECT_EQ(blamed_path(root, {"", 4}, ""), (Path{"buffers", "x"}));
  EXPECT_EQ(blamed_path(root, {"", 4}, "'init' does not compile"), (Path{"buffers", "x", "init"}));
  EXPECT_EQ(blamed_path(root, {"", 6}, ""), (Path{"launch", 0}));
  EXPECT_EQ(blamed_path(root, {"", 10, 19}, ""), (Path{"launch", 0, "args", 1}));
  EXPECT_EQ(blamed_path(root, {}, ""), Path{});
}

TEST(FormCoverage, CountsWhatIsMissingOrSpare) {
  const auto about = [](const Sizes& grid, const Sizes& block, const Sizes& shape) {
    return coverage_of(grid, block, {{"y", shape, true}});
  };
  EXPECT_EQ(about({4}, {256}, {1000}).elements, "for 1,000 elements of y: 24 spare");
  EXPECT_EQ(about({3}, {256}, {1000}).elements, "for 1,000 elements of y: 232 missing");
  EXPECT_TRUE(about({3}, {256}, {1000}).falls_short);
  EXPECT_THAT(about({1}, {256}, {1000}).elements, HasSubstr("744 missing, unless each takes 4"));
  EXPECT_THAT(about({2, 9}, {16, 16}, {40, 50}).elements, HasSubstr("x spans 32 of 50 columns"));
  EXPECT_FALSE(about({3, 4}, {16, 16}, {40, 50}).falls_short);
  EXPECT_THAT(about({1 << 30, 1 << 30}, {1024}, {1}).threads, HasSubstr("More threads"));
  EXPECT_EQ(coverage_of({4}, {256}, {{"x", {1024}}, {"sum", {1}, true}}).elements,
            "for 1,024 elements of x");
}

TEST(FormSlider, KeepsTheKindOfNumber) {
  const std::vector<std::string> whole = stops_of("1_000");
  EXPECT_THAT(whole, Each(MatchesRegex("[0-9_]+")));
  EXPECT_THAT(whole, Contains("1_000"));
  EXPECT_EQ(whole.front(), "1");
  EXPECT_EQ(whole.back(), "4096");
  const std::vector<std::string> real = stops_of("2.0");
  EXPECT_THAT(real, Each(MatchesRegex("[0-9]\\.[0-9][0-9]?")));
  EXPECT_EQ(real.back(), "5.0");
  EXPECT_EQ(stops_of("-0.003").front(), "-0.01");
  EXPECT_EQ(stops_of("'1 << 20'").back(), "\"1 << 24\"");
  for (const char* value : {"'2 * n'", "nan", "inf", "true", "[1]", "9223372036854775807"}) {
    EXPECT_TRUE(stops_of(value).empty()) << value;
  }
}

}  // namespace
}  // namespace kernelpad::gui
