#include <gmock/gmock.h>

#include "experiment/scope.h"
#include "testing/errors.h"

namespace kernelpad {
namespace {

using testing::HasSubstr;

Scope scope_of(const std::string& text) {
  return Scope(parse_experiment("source = 'a.cu'\n" + text, "/a.toml"));
}

Number value_of(const std::string& expression) {
  return *scope_of("[vars]\nn = 1000\nv = \"" + expression + "\"").find("v");
}

TEST(SizeExpression, FollowsC) {
  const std::vector<std::pair<std::string, int64_t>> cases = {{"(n + 255) / 256", 4},
                                                              {"1 << 20", 1 << 20},
                                                              {"2 + 3 * 4", 14},
                                                              {"1 << 2 + 1", 8},
                                                              {"-7 / 2", -3},
                                                              {"-7 % 2", -1},
                                                              {"10 - 4 - 3", 3},
                                                              {"6 & 3 | 8 ^ 1", 11},
                                                              {"0xFFu + 010", 263},
                                                              {"1'000ULL", 1000},
                                                              {"0b101", 5},
                                                              {"!n + ~0", -1},
                                                              {"n >= 1000", 1},
                                                              {"n < 1000", 0},
                                                              {"n != 1e3", 0},
                                                              {"min(n, 4)", 4},
                                                              {"max(n, 4)", 1000},
                                                              {"ceil_div(n, 256)", 4},
                                                              {"ceil_div(-7, 2)", -3},
                                                              {"0 ? 1 / 0 : 2", 2},
                                                              {"0 && 1 / 0", 0},
                                                              {"n || 1 / 0", 1},
                                                              {"true", 1}};
  for (const auto& [expression, value] : cases) {
    EXPECT_EQ(value_of(expression), Number(value)) << expression;
  }
  EXPECT_EQ(value_of("1 / 2.0"), Number(0.5));
  EXPECT_EQ(value_of("2.5e-1f * 2"), Number(0.5));
}

TEST(SizeExpression, RefusesWhatHasNoValue) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1 << 63", "overflows"},
      {"(1 << 62) * 2 / 4", "overflows"},
      {"1e308 * 10", "overflows"},
      {"99999999999999999999", "fits 64 bits"},
      {"1 << 64", "0 to 63"},
      {"n / (n - n)", "divides by zero"},
      {"1.5 % 2", "needs integers"},
      {"n +", "missing at the end"},
      {"(n", "')' is missing"},
      {"n n", "'n' is out of place"},
      {"", "a value is missing"},
      {"09", "not a number"},
      {"sqrt(n)", "no function 'sqrt'"},
      {"nn", "did you mean 'n'"},
      {"v + 1", "cycle: v → v"},
      {std::string(5000, '-') + "1", "nested"}};
  for (const auto& [expression, message] : cases) {
    const std::string error = error_of([&] { value_of(expression); });
    EXPECT_THAT(error, HasSubstr(message)) << expression;
    EXPECT_THAT(error, testing::StartsWith("4: ")) << expression;
  }
}

TEST(Scope, NamesMayComeInAnyOrder) {
  const Scope scope =
      scope_of("[vars]\na = 'b * TILE'\nb = 3\n[defines]\nTILE = '2 * 8'\nT = 'float'");
  EXPECT_EQ(scope.find("a"), Number(int64_t{48}));
  EXPECT_EQ(scope.find("T"), std::nullopt);
  EXPECT_EQ(scope.kernel_name("b<float, b,a>"), "b<float, 3,48>");
}

}  // namespace
}  // namespace kernelpad
