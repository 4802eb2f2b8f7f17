#include "model/draft.h"

#include <gmock/gmock.h>

#include "model/fields.h"
#include "model/syntax.h"

namespace kernelpad::gui {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const Type real = {TypeKind::floating, "float", "float", 4};
const Type integer = {TypeKind::signed_integer, "int", "int", 4};
const Type input = {TypeKind::pointer, "const float*", "float*", 8, 0, {real}};
const Type output = {TypeKind::pointer, "float*", "float*", 8, 0, {real}};
const Type pair = {TypeKind::array, "int[2]", "int[2]", 8, 2, {integer}};
const Type options = {.kind = TypeKind::record, .fields = {{"gain", 0, real}, {"pair", 4, pair}}};
const Signature signature = {{
    {.name = "scale", .parameters = {{"x", input}, {"y", output}, {"n", integer}, {"o", options}}},
    {.name = "ops::fill<float, 3>", .parameters = {{"n", integer}, {"z", output}}},
}};

TEST(Draft, PickingAKernelStartsALaunch) {
  Draft draft("source = \"a.cu\"\n");
  draft.pick_kernel({"launch", 0}, signature.kernels[0], signature);
  draft.add_check();
  EXPECT_EQ(draft.text(), R"toml(source = "a.cu"

[vars]
n = 1024

[buffers]
x = { type = "float", shape = "n", init = "random()" }
y = { type = "float", shape = "n" }

[[launch]]
kernel = "scale"
grid = "ceil_div(n, 256)"
block = 256
args = ["x", "y", "n", { gain = 1.0, pair = [1, 1] }]

[[check]]
buffer = "y"
equals = 0
)toml");
}

TEST(Draft, AnotherKernelKeepsTheArgumentsThatStillApply) {
  Draft draft("[[launch]]\nkernel = 'ops::fill<float,3>'\nargs = { z = 'z', n = 0x10 }\n");
  draft.pick_kernel({"launch", 0}, signature.kernels[0], signature);
  EXPECT_THAT(draft.text(), HasSubstr(R"(args = ["x", "y", 0x10, {)"));
}

TEST(Draft, FittingAddsAndRemovesOnlyWhatItMust) {
  Draft draft("[[launch]]\nargs = ['a', 'b', 7, { pair = [5], old = 1 }, 9] # mine\n");
  draft.fit_arguments({"launch", 0}, signature.kernels[0]);
  EXPECT_EQ(draft.text(),
            "[[launch]]\nargs = ['a', 'b', 7, { pair = [5, 1], gain = 1.0 }] # mine\n");
}

TEST(Draft, ANewBufferTakesAFreeName) {
  Draft draft("buffers.x.type = 'int'\n");
  EXPECT_EQ(draft.add_buffer("x", output), "x2");
  EXPECT_EQ(draft.add_buffer("n", output), "n2");
  EXPECT_THROW(draft.add_name("vars", "two words"), Error);
}

TEST(Draft, ACheckChangesItsKind) {
  Draft draft("buffers.y.shape = 1\n[[check]]\nbuffer = 'y'\nequals = 'i'\nrtol = 0.1\n");
  draft.set_check_kind({"check", 0}, "printf");
  EXPECT_THAT(draft.text(), EndsWith("[[check]]\nprintf = 'i'\n"));
  draft.set_check_kind({"check", 0}, "holds");
  EXPECT_THAT(draft.text(), EndsWith("[[check]]\nholds = 'i'\nbuffer = \"y\"\n"));
}

TEST(Fields, ShowWhatWasTyped) {
  struct Case {
    FieldKind kind;
    const char* typed;
    const char* value;
  };
  for (const auto& [kind, typed, value] : {
           Case{FieldKind::sizes, "ceil_div(n, 16), 0x10", "[\"ceil_div(n, 16)\", 0x10]"},
           Case{FieldKind::sizes, "256", "256"},
           Case{FieldKind::expression, "0.10", "0.10"},
           Case{FieldKind::expression, "[1.50, 2]", "[1.50, 2]"},
           Case{FieldKind::expression, "[1], b = [2]", "\"[1], b = [2]\""},
           Case{FieldKind::expression, "x[i] # \"", R"("x[i] # \"")"},
           Case{FieldKind::text, "12", "\"12\""},
       }) {
    EXPECT_EQ(field_value(typed, kind), value);
    const std::string toml = std::string("a = ") + value;
    EXPECT_EQ(field_text(parse_toml(toml, "").find("a"), toml, kind), typed);
  }
}

TEST(Syntax, FindsTokensInUnfinishedText) {
  const std::string text = "int x1 = 1.5f; \"//\\\"\" threadIdx.x /* if";
  std::vector<std::string> found;
  for (const Token& token : find_tokens(text, Language::cuda)) {
    found.push_back(text.substr(token.begin, token.end - token.begin));
  }
  EXPECT_THAT(found, testing::ElementsAre("int", "1.5f", "\"//\\\"\"", "threadIdx", "/* if"));
}

}  // namespace
}  // namespace kernelpad::gui
