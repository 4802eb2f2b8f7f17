#include "report/report.h"

#include <cmath>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "report/json.h"
#include "report/suite.h"
#include "report/terminal.h"
#include "testing/scratch.h"

namespace kernelpad {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Json, AlwaysHasItsLists) {
  const json report = json::parse(to_json({}));
  for (const char* list : {"diagnostics", "launches", "checks", "findings", "cases"}) {
    EXPECT_EQ(report.at(list), json::array()) << list;
  }
}

TEST(Json, QuotesWhatADoubleCannotCarry) {
  Report report;
  report.checks.push_back({.first = {{.got = NAN, .expected = -HUGE_VAL},
                                     {.got = int64_t{1} << 53, .expected = ~uint64_t{0}},
                                     {.got = 0.1F, .expected = -(int64_t{1} << 53) - 1}}});
  const json first = json::parse(to_json(report))["checks"][0]["first"];
  EXPECT_EQ(first[0]["got"], "nan");
  EXPECT_EQ(first[0]["expected"], "-inf");
  EXPECT_EQ(first[1]["got"], 9007199254740992);
  EXPECT_EQ(first[1]["expected"], "18446744073709551615");
  EXPECT_EQ(first[2]["got"], 0.1);
  EXPECT_EQ(first[2]["expected"], "-9007199254740993");
}

TEST(Json, StaysOneValidLineWhateverAKernelPrints) {
  const std::string text = to_json({.printf = "\"a\"\n\xFF"});
  EXPECT_EQ(text.find('\n'), std::string::npos);
  EXPECT_EQ(json::parse(text)["printf"], "\"a\"\n\uFFFD");
}

TEST(Terminal, QuotesTheLineOfAFinding) {
  const Scratch scratch;
  const std::string file = scratch.write("k.cu", "first\r\n  y[i] = {0};\r\n");
  Report report;
  record_error(report, Fault({.where = {file, 2}, .count = 24, .message = "writes y[1000]"}));
  EXPECT_EQ(report.message, "k.cu:2: writes y[1000]");
  EXPECT_THAT(report_text(report, {}),
              HasSubstr("k.cu:2: error: writes y[1000]\n    2 |   y[i] = {0};\n"
                        "  24 threads did this.\nFault"));
}

TEST(Suite, OnlyAPassOrWhatIsExpectedPasses) {
  const Report fault = {.status = Status::fault, .findings = {{FindingKind::assert}}};
  EXPECT_EQ(judge_test("", {Status::passed}, "").verdict, TestVerdict::passed);
  EXPECT_EQ(judge_test("", {Status::unchecked}, "").verdict, TestVerdict::failed);
  EXPECT_EQ(judge_test("", {Status::passed}, "fault").verdict, TestVerdict::failed);
  EXPECT_EQ(judge_test("", fault, "assert").verdict, TestVerdict::passed);
  EXPECT_EQ(judge_test("", fault, "trap").verdict, TestVerdict::failed);
}

TEST(Suite, UsersTextStaysText) {
  const std::vector<TestResult> results = {
      judge_test("=a\"<b>", {.status = Status::failed, .message = "\x01&\xFF"}, "")};
  EXPECT_THAT(to_csv(results), HasSubstr("\r\n\"'=a\"\"<b>\",failed,failed,"));
  EXPECT_THAT(to_junit(results), HasSubstr(R"(name="=a&#34;&#60;b&#62;")"));
  EXPECT_THAT(to_junit(results), HasSubstr("message=\"\uFFFD&#38;\uFFFD\""));
}

}  // namespace
}  // namespace kernelpad
