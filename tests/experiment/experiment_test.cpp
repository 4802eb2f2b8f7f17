#include "experiment/experiment.h"

#include <gmock/gmock.h>

#include "experiment/overrides.h"
#include "experiment/scope.h"
#include "testing/errors.h"

namespace kernelpad {
namespace {

using testing::HasSubstr;

Experiment parse(const std::string& text) {
  return parse_experiment("source = 'src/a.cu'\n" + text, "/home/a.toml");
}

TEST(Experiment, HasDefaultsAndPathsRelativeToItsFile) {
  const Experiment experiment = parse("");
  EXPECT_EQ(experiment.source, "/home/src/a.cu");
  EXPECT_EQ(experiment.timeout, 10);
  EXPECT_EQ(experiment.seed, 0U);
}

TEST(Experiment, RefusesBadInputOnItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"timeout = = 1", "2: this is not valid TOML"},
      {"timout = 1", "2: unknown key 'timout' in the experiment; did you mean 'timeout'?"},
      {"[[launch]]\nkernel = 'k'\nthreads = 1",
       "4: unknown key 'threads' in a [[launch]]; the near"},
      {"[buffers]\nx = { type = 'int', size = 1 }", "3: unknown key 'size' in buffer 'x'"},
      {"format = 2\nnovelty = 1", "2: this experiment has format 2"},
      {"timeout = -1", "2: 'timeout' must be a finite number, 0 or more"},
      {"timeout = '1'", "2: 'timeout' must be a finite number"},
      {"seed = 1.5", "2: 'seed' must be a whole number"},
      {"requires = 'tpu'", "2: 'requires' can only be"},
      {"expect = 'fail'", "2: 'expect' must be one of"},
      {"options = '-G'", "2: 'options' must be a list, not a string"},
      {"[launch]\nkernel = 'k'", "2: write [[launch]]"},
      {"[[launch]]\ngrid = 1", "2: a [[launch]] needs a 'kernel'"},
      {"[[check]]\nbuffer = 'y'", "2: a [[check]] needs one of"},
      {"[[check]]\nequals = 1", "2: a [[check]] needs a 'buffer'"},
      {"[[check]]\nbuffer = 'y'\nequals = 1\nholds = 'true'", "5: a check has both"},
      {"[[check]]\nbuffer = 'y'\nequals = 1\natol = inf", "5: 'atol' must be a finite"},
      {"[[check]]\nbuffer = 'y'\nagainst = 'gpu'", "4: 'against' must be"},
      {"[[check]]\nprintf = ''", "3: 'printf' is empty"},
      {"[vars]\nx = 1\n[buffers]\nx = { type = 'int' }", "5: 'x' is in both [vars] and [buffers]"},
      {"[vars]\ni = 1", "3: 'i' has its own meaning"},
      {"[vars]\n'a b' = 1", "3: 'a b' is not a C++ name"},
      {"[vars]\nday = 2024-01-01", "3: an experiment has no use for a date"},
      {"a = " + std::string(100000, '['), "2: tables or lists are nested"},
      {"timeout = 1 << 20", "2: this is not valid TOML: the line goes on after its value"},
      {"expect = fault", "2: this is not valid TOML: text needs"},
      {"seed =\u00A01", "2: this is not valid TOML: it has a character that only a string"},
      {"seed = 1\nseed = 2", "3: this is not valid TOML: this key is given twice"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(error_of([&] { parse(text); }), testing::StartsWith(message));
  }
}

TEST(Experiment, ReadsTheSameWithByteOrderMarkAndCrlf) {
  const Experiment experiment =
      parse_experiment("\xEF\xBB\xBFsource = 'a.cu'\r\n[vars]\r\nn = 4\r\n", "/a.toml");
  EXPECT_EQ(experiment.source, "/a.cu");
  EXPECT_EQ(experiment.vars.at(0).where.line, 3);
}

TEST(Experiment, CommentsMayHoldAnythingAndStringsAreNoComments) {
  const Experiment experiment = parse("# caf\xE9 ' " + std::string(100, '[') +
                                      "\noptions = ['#a', \"\\\"#b\", '''\n#c'''']  # it's");
  ASSERT_EQ(experiment.options.size(), 3U);
  EXPECT_EQ(experiment.options[1].string, "\"#b");
  EXPECT_EQ(experiment.options[2].string, "#c'");
}

TEST(Experiment, DefinesKeepTheirKindOfNumber) {
  const Experiment experiment = parse("[defines]\nA = 2.0\nB = 2\nC = true\nD = 'unsigned int'");
  std::vector<std::string> texts;
  std::ranges::transform(experiment.defines, std::back_inserter(texts), macro_text);
  EXPECT_EQ(std::stod(texts[0]), 2);
  EXPECT_THAT(texts, testing::ElementsAre(HasSubstr("."), "2", "true", "unsigned int"));
}

TEST(Overrides, ChangeVarsDefinesAndLaunches) {
  Experiment experiment = parse(
      "[vars]\nn = 1\nm = 'n + 1'\n[[launch]]\nkernel = 'a'\ngrid = 1\n[[launch]]\nkernel = 'b'");
  apply({.kernel = "b", .grid = "ceil_div(n, 2),3", .settings = {"n=1 << 4"}, .defines = {"FAST"}},
        experiment);
  const Scope scope(experiment);
  EXPECT_EQ(scope.find("m"), Number(int64_t{17}));
  EXPECT_EQ(scope.find("FAST"), Number(int64_t{1}));
  EXPECT_EQ(experiment.launches[0].grid->integer, 1);
  ASSERT_EQ(experiment.launches[1].grid->children.size(), 2U);
  EXPECT_EQ(scope.integer(experiment.launches[1].grid->children[0], "x", 1), 8);

  EXPECT_THAT(error_of([&] { apply({.settings = {"k=1"}}, experiment); }),
              HasSubstr("no var or define 'k'; it has n, m and FAST"));
  EXPECT_THAT(error_of([&] { apply({.kernel = "c"}, experiment); }), HasSubstr("none is of 'c'"));
}

TEST(Overrides, AnotherSourceLeavesTheReferenceInTheFirst) {
  Experiment experiment = parse("[[reference]]\nkernel = 'r'");
  apply({.source = "/other.cu"}, experiment);
  EXPECT_EQ(experiment.source, "/other.cu");
  EXPECT_EQ(experiment.references[0].source, "/home/src/a.cu");
}

}  // namespace
}  // namespace kernelpad
