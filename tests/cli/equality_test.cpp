#include "cli/cli.h"

namespace kernelpad {
namespace {

using Equality = OnDevice;
KERNELPAD_ON_EVERY_DEVICE(Equality);

Json check_of(const Json& report) {
  EXPECT_EQ(report["checks"].size(), 1U) << report;
  return report["checks"].empty() ? Json::object() : report["checks"][0];
}

TEST_P(Equality, ListsTheLowestMismatchesInOrder) {
  const Json check = check_of(run_each("int", "", "y[i] = i % 100 == 99 ? -1 : i", "equals = 'i'"));
  EXPECT_EQ(check["mismatches"], 10);
  ASSERT_EQ(check["first"].size(), 8U);
  for (int place = 0; place < 8; ++place) {
    EXPECT_EQ(check["first"][place]["index"], place * 100 + 99);
    EXPECT_EQ(check["first"][place]["got"], -1);
    EXPECT_EQ(check["first"][place]["expected"], place * 100 + 99);
  }
}

TEST_P(Equality, IntegersCompareExactlyAndNeverWrap) {
  const Json wide =
      run_each("long long", "", "y[i] = (1LL << 60) + (i == 7)", "equals = '1LL << 60'");
  EXPECT_EQ(check_of(wide)["mismatches"], 1);
  EXPECT_EQ(check_of(wide)["first"][0]["got"], "1152921504606846977");
  EXPECT_EQ(
      check_of(run_each("unsigned char", "init = 0", "y[i] = i", "equals = 'i'"))["mismatches"],
      744);
  EXPECT_THAT(run_each("unsigned long long", "", "y[i] = -1", "equals = '-1'"),
              has_status("failed"));
  EXPECT_THAT(run_each("int", "", "y[i] = 2", "equals = '2.5'"), has_status("failed"));
  EXPECT_THAT(run_each("int", "", "y[i] = i + 1", "equals = 'i'\nrtol = 10"), has_status("failed"));
  EXPECT_THAT(run_each("int", "", "y[i] = i + 1", "equals = 'i'\natol = 1"), has_status("passed"));
}

TEST_P(Equality, NanAndInfinityMatchOnlyThemselves) {
  EXPECT_THAT(run_each("float", "", "y[i] = i / 0.0f", "equals = 'i == 0 ? NAN : INFINITY'"),
              has_status("passed"));
  EXPECT_THAT(run_each("float", "", "y[i] = 3e38f", "equals = inf"), has_status("failed"));
  EXPECT_THAT(run_each("float", "", "y[i] = -1 / 0.0f", "equals = inf"), has_status("failed"));
  EXPECT_THAT(run_each("float", "", "y[i] = 0", "equals = nan\natol = 1e30"), has_status("failed"));
  EXPECT_THAT(run_each("float", "", "", "equals = nan"), ends_as("failed", "never written"));
}

TEST_P(Equality, EachTypeHasItsOwnRelativeTolerance) {
  const std::string headers = "#include <cuda_fp16.h>\n#include <cuda_bf16.h>";
  const std::vector<Words> cases = {{"double", "1000 * (1 + 5e-13)", "1000 * (1 + 2e-12)"},
                                    {"float", "1000.005f", "1000.02f"},
                                    {"half", "1001.5f", "1003.0f"},
                                    {"__nv_bfloat16", "1004.0f", "1012.0f"}};
  for (const Words& values : cases) {
    const Json report = run_each(values[0], "", "y[i] = i < 900 ? " + values[1] + " : " + values[2],
                                 "equals = '1000'", headers);
    EXPECT_EQ(check_of(report)["mismatches"], 100) << values[0];
  }
}

TEST_P(Equality, OneHugeValueHidesNothing) {
  const Json report =
      run_each("float", "", "y[i] = i == 0 ? 1e30f : 0", "equals = 'i == 0 ? 1e30 : 1e-3'");
  EXPECT_EQ(check_of(report)["mismatches"], 999);
}

TEST_P(Equality, SumsThatCancelGetAToleranceFromTheirScale) {
  // The geometric mean is 1000.5, so atol is 0.01 if the values are mixed, and otherwise 1e-5.
  const auto mismatches = [&](const std::string& values) {
    return check_of(run_each("float", "", "y[i] = i == 0 ? 0.009f : i == 1 ? 0.011f : " + values,
                             "equals = 'i < 2 ? 0 : " + values + "'"))["mismatches"];
  };
  EXPECT_EQ(mismatches("i % 2 ? 1000.5 : -1000.5"), 1);
  EXPECT_EQ(mismatches("i % 2 ? 1000.0 : -1000.0"), 2);
  EXPECT_EQ(mismatches("1000.5"), 2);
}

TEST_P(Equality, SubnormalDoublesHaveAMeanToo) {
  EXPECT_THAT(run_each("double", "", "y[i] = 0", "equals = '1e-310'"), has_status("failed"));
}

TEST_P(Equality, AKeptValueFailsOnlyUnderDefaultTolerances) {
  EXPECT_THAT(run_each("float", "init = 1", "", "equals = '1 + 1e-6'"), has_status("failed"));
  EXPECT_THAT(run_each("float", "init = 1", "", "equals = '1 + 4e-7'"), has_status("passed"));
  EXPECT_THAT(run_each("float", "init = 1", "", "equals = '1 + 1e-6'\nrtol = 1e-5"),
              has_status("passed"));
}

TEST_P(Equality, TheToleranceThatAFailureQuotesDoesPass) {
  const std::string statement = "y[i] = (i + 1) * 1.0001f";
  const std::string note =
      check_of(run_each("float", "", statement, "equals = 'i + 1'"))["notes"][0];
  EXPECT_THAT(note, HasSubstr("looks like rounding"));
  for (const char* key : {"atol = ", "rtol = "}) {
    const size_t at = note.find(key);
    ASSERT_NE(at, std::string::npos) << note;
    const std::string setting = key + std::to_string(std::stod(note.substr(at + 7)));
    EXPECT_THAT(run_each("float", "", statement, "equals = 'i + 1'\n" + setting),
                has_status("passed"));
  }
}

TEST_P(Equality, ASecondPoisonTellsUnwrittenFromARealResult) {
  EXPECT_THAT(run_each("unsigned char", "", "y[i] = i", "equals = 'i % 256'"),
              has_status("passed"));
  EXPECT_THAT(run_each("unsigned", "", "y[i] = 0xA5A5A5A5", "equals = 0xA5A5A5A5"),
              has_status("passed"));
  const Json skipped =
      check_of(run_each("unsigned char", "", "if (i != 165) y[i] = i", "equals = 'i % 256'"));
  EXPECT_EQ(skipped["mismatches"], 1);
  EXPECT_EQ(skipped["unwritten"], 1);
  const Json wrong = check_of(run_each("unsigned char", "", "y[i] = 0xA5", "equals = 0"));
  EXPECT_EQ(wrong["mismatches"], 1000);
  EXPECT_EQ(wrong["unwritten"], 0);
}

TEST_P(Equality, PoisonFailsAnyCondition) {
  EXPECT_EQ(check_of(run_each("int", "", "if (i > 2) y[i] = 1", "holds = 'true'"))["unwritten"], 3);
  EXPECT_EQ(check_of(run_each("bool", "", "if (i > 2) y[i] = 1", "equals = true"))["unwritten"], 3);
}

TEST_P(Equality, AConditionThatCannotSeeTheResultFails) {
  EXPECT_THAT(run_each("float", "", "y[i] = 0", "holds = 'y[i] != 1'"),
              ends_as("failed", "after.y"));
  EXPECT_THAT(run_each("float", "init = 1", "y[i] = -1", "holds = 'y[i] > 0'"),
              ends_as("failed", "after.y"));
  EXPECT_THAT(run_each("float", "init = 1", "y[i] = -1", "holds = 'after.y[i] < y[i]'"),
              has_status("passed"));
  EXPECT_THAT(run_each("float", "init = 1", "", "holds = 'y[i] > 0'"), has_status("passed"));
}

TEST_P(Equality, StructsCompareFieldByFieldAndSkipPadding) {
  const std::string particle =
      "struct Particle { char tag; double mass; float place[2]; short age; };";
  const std::string fill = "y[i].tag = 1; y[i].mass = i; y[i].place[0] = 2; y[i].age = 4; ";
  const std::string check = "equals = '{1, i, {2, 3}, 4}'";
  EXPECT_THAT(run_each("Particle", "", fill + "y[i].place[1] = 3", check, particle),
              has_status("passed"));
  const Json missed =
      check_of(run_each("Particle", "", fill + "if (i != 5) y[i].place[1] = 3", check, particle));
  EXPECT_EQ(missed["unwritten"], 1);
  EXPECT_EQ(missed["first"][0]["field"], ".place[1]");
}

TEST_P(Equality, PackedAndAlignedStructsKeepTheirLayout) {
  const std::string types =
      "#pragma pack(push, 1)\nstruct Tight { char a; float b; };\n#pragma pack(pop)\n"
      "struct alignas(32) Loose { Tight tight; alignas(16) int c; };";
  const std::string body = "Loose next = y[i]; next.tight.b += 1; next.c *= 2; return next;";
  EXPECT_THAT(run_each("Loose", "init = 'Loose{{1, i}, 3}'", "y[i].tight.b += 1; y[i].c *= 2",
                       "equals = '" + body + "'", types),
              has_status("passed"));
}

TEST_P(Equality, VectorsTakeAVectorOrANumber) {
  EXPECT_THAT(run_each("float4", "init = 'random()'", "y[i].w = y[i].x + y[i].y",
                       "equals = 'make_float4(y[i].x, y[i].y, y[i].z, y[i].x + y[i].y)'"),
              has_status("passed"));
  EXPECT_THAT(run_each("int3", "init = 2", "y[i].z = 2 + (i == 9)", "equals = '2'"),
              ends_as("failed", "1 of"));
}

TEST_P(Equality, AgreeingWithTheCpuDeviceIsNoPass) {
  EXPECT_THAT(run_each("float", "init = 'random()'", "y[i] *= 3", "against = 'cpu'"),
              has_status("unchecked"));
  EXPECT_THAT(run_each("float", "", "", "against = 'cpu'"), has_status("failed"));
}

TEST_P(Equality, AReferenceMustItselfGiveNumbers) {
  const std::string check =
      "against = 'reference'\n[[reference]]\nkernel = 'r'\ngrid = 1\nblock = 1000\nargs = ['y']";
  const auto reference = [](const std::string& statement) {
    return "__global__ void r(double* y) { int i = threadIdx.x; " + statement + "; }";
  };
  EXPECT_THAT(run_each("float", "init = 'i'", "y[i] /= 3", check, reference("y[i] /= 3")),
              has_status("passed"));
  EXPECT_THAT(run_each("float", "init = 'i'", "y[i] /= 3", check, reference("y[i] /= 4")),
              has_status("failed"));
  EXPECT_THAT(run_each("float", "", "y[i] += 1", check, reference("y[i] += 1")),
              has_status("failed"));
  EXPECT_THAT(
      run_each("float", "", "y[i] = i ? 1 : nanf(\"\")", check, reference("if (i) y[i] = 1")),
      ends_as("failed", "1 of"));
}

TEST_P(Equality, PoisonCannotMatchAReferenceWithTheSameMistake) {
  const std::string check =
      "against = 'reference'\n[[reference]]\nkernel = 'k'\ngrid = 4\nblock = 256\nargs = ['y', "
      "'n']";
  const std::string half_right = "y[i] = i < 500 ? i : y[i] + 1";
  for (const char* type : {"float", "int", "long long", "unsigned char"}) {
    EXPECT_EQ(check_of(run_each(type, "", half_right, check))["mismatches"], 500) << type;
    EXPECT_THAT(run_each(type, "", "y[i] = i", check), has_status("passed"));
  }
  EXPECT_THAT(run_each("float", "", "y[i] = nanf(\"\")", check), has_status("passed"));
}

TEST_P(Equality, ChecksThatCannotFailAreRefused) {
  EXPECT_THAT(run_each("float", "", "y[i] = 1", "equals = 'after.y[i]'"),
              ends_as("invalid", "with itself"));
  EXPECT_THAT(run_each("float", "init = 1", "", "holds = '2 * y[i]'"),
              ends_as("invalid", "true or false"));
  EXPECT_THAT(run_each("float", "init = 1", "",
                       "against = 'reference'\n[[reference]]\nkernel = 'r'\ngrid = 1\nblock = 1",
                       "__global__ void r() {}"),
              ends_as("invalid", "no [[reference]] takes y"));
}

}  // namespace
}  // namespace kernelpad
