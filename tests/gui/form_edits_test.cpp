#include <gmock/gmock.h>

#include "model/draft.h"
#include "model/fields.h"
#include "model/form/kernels.h"

namespace kernelpad::gui {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const Type single = {TypeKind::floating, "float", "float", 4};
const Type wide = {TypeKind::floating, "double", "double", 8};
const Type singles = {TypeKind::pointer, "float*", "float*", 8, 0, {single}};
const Type wides = {TypeKind::pointer, "double*", "double*", 8, 0, {wide}};

TEST(FormEdits, AListKeepsItsLayoutAndAStringItsQuotes) {
  Draft draft("grid = [\n  'w',  # across\n  0x10, # down\n]\nbody = '''\nreturn 1;\n'''\n");
  draft.set({"grid"}, field_value("w / 2, 0x10, 3", FieldKind::sizes));
  draft.set({"body"}, patch::string_of("int j = i;\nreturn j;\n"));
  EXPECT_EQ(draft.text(),
            "grid = [\n  'w / 2',  # across\n  0x10, # down\n  3,\n]\n"
            "body = '''\nint j = i;\nreturn j;\n'''\n");
  draft.set({"grid", 0}, patch::string_of("1'000"));
  EXPECT_THAT(draft.text(), HasSubstr("\"1'000\",  # across"));
}

TEST(FormEdits, AFunctionBodyKeepsItsFilesLineEnds) {
  const std::string text = "a = '''\r\nreturn 1;\r\n'''\r\n";
  const std::string shown = field_text(parse_toml(text, "").find("a"), text, FieldKind::text);
  Draft draft(text);
  draft.set({"a"}, field_value("int j;\n" + shown, FieldKind::text));
  EXPECT_EQ(draft.text(), "a = '''\r\nint j;\r\nreturn 1;\r\n'''\r\n");
}

TEST(FormEdits, CommentsInsideAValueOutliveIt) {
  const std::string text = "[t]\r\na = [ # one\r\n  '#', # two\r\n]\r\nb = 1\r\n";
  EXPECT_EQ(patch::set(text, {"t", "a"}, "4"), "[t]\r\n# one\r\n# two\r\na = 4\r\nb = 1\r\n");
  EXPECT_EQ(patch::remove(text, {"t", "a"}), "[t]\r\n# one\r\n# two\r\nb = 1\r\n");
}

TEST(FormEdits, AKeyIsRenamedHoweverItIsSpelt) {
  EXPECT_EQ(patch::rename("b.x.t = 1\nb.'x'.s = 2\nb.z = { x = 3 }\n", {"b", "x"}, "y"),
            "b.y.t = 1\nb.y.s = 2\nb.z = { x = 3 }\n");
  EXPECT_EQ(patch::rename("[b . x] # x\nx = 1\n[b.x.init]\n", {"b", "x"}, "y"),
            "[b . y] # x\nx = 1\n[b.y.init]\n");
  EXPECT_THROW(patch::rename("a = 1\nb = 2\n", {"a"}, "b"), Error);
}

TEST(FormEdits, TablesChangePlacesWithTheirComments) {
  const std::string first = "# First\n[[l]]\na = 1 # one\n[l.args]\nx = 1";
  const std::string second = "# Second\n[[l]]\na = 2";
  EXPECT_EQ(patch::swap_with_next("s = '''\n#'''\n" + first + "\n\n" + second, {"l", 0}),
            "s = '''\n#'''\n" + second + "\n\n" + first);
  EXPECT_EQ(patch::swap_with_next("l = [{ a = 1 },  { b = 2 }]", {"l", 0}),
            "l = [{ b = 2 },  { a = 1 }]");
  EXPECT_THROW(patch::swap_with_next("[[l]]\n", {"l", 0}), Error);
}

constexpr const char* named = R"toml(source = "x.cu"
vars = { n = 4, m = "n * 2" }
buffers.x = { type = "float2", shape = "n" }
[[launch]]
kernel = "n<n>"
stream = "x"
args = { x = "x + n" }
[[check]]
buffer = "x"
holds = 'after.x[i].x == x[i].x + xx /* x */'
hint = "x"
)toml";

TEST(FormEdits, ANewNameReachesEveryUseAndNothingElse) {
  Draft draft(named);
  draft.rename({"buffers", "x"}, "in");
  draft.rename({"vars", "n"}, "size");
  EXPECT_EQ(draft.text(), R"toml(source = "x.cu"
vars = { size = 4, m = "size * 2" }
buffers.in = { type = "float2", shape = "size" }
[[launch]]
kernel = "n<size>"
stream = "x"
args = { x = "in + size" }
[[check]]
buffer = "in"
holds = 'after.in[i].x == in[i].x + xx /* x */'
hint = "x"
)toml");
}

TEST(FormEdits, ANameThatMeansSomethingIsRefused) {
  for (const char* name : {"n", "i", "xx", "2x"}) {
    Draft draft(named);
    EXPECT_THROW(draft.rename({"buffers", "x"}, name), Error) << name;
    EXPECT_EQ(draft.text(), named);
  }
  EXPECT_THROW(Draft(named).add_name("defines", "x"), Error);
}

TEST(FormEdits, AReferenceStartsFromTheLaunchAndMayBeMorePrecise) {
  const Signature signature = {{{.name = "fast", .parameters = {{"y", singles}}},
                                {.name = "exact", .parameters = {{"y", wides}}}}};
  Draft draft(
      "buffers.out.type = 'float'\n"
      "launch = [{ kernel = 'fast', grid = 2, block = [4, 4], args = ['out'] }]\n");
  draft.pick_kernel({"reference", 0}, signature.kernels[1], signature);
  draft.add_check();
  EXPECT_THAT(
      draft.text(),
      EndsWith("[[reference]]\nkernel = \"exact\"\ngrid = 2\nblock = [4, 4]\n"
               "args = [\"out\"]\n\n[[check]]\nbuffer = \"out\"\nagainst = \"reference\"\n"));
}

TEST(FormEdits, ArgumentsOfAnImageStateTheirTypes) {
  Draft draft("[[launch]]\nargs = ['a']\n");
  draft.fit_arguments({"launch", 0}, {.parameters = {{"", {.bytes = 4}}, {"", {.bytes = 6}}}});
  EXPECT_THAT(draft.text(), HasSubstr(R"(['a', [{ type = "short", value = 0 }, { type = "short")"));
  draft.state_type({"launch", 0, "args", 0}, "float");
  EXPECT_THAT(draft.text(), HasSubstr(R"([{ type = "float", value = "a" }, [)"));
  draft.state_type({"launch", 0, "args", 0}, "");
  EXPECT_THAT(draft.text(), HasSubstr(R"(["a", [)"));
}

TEST(FormEdits, ADeviceVariableBecomesABufferOfItsElements) {
  Draft draft("");
  draft.add_variable({"ns::table", "", {TypeKind::array, "", "", 16, 4, {single}}});
  EXPECT_EQ(draft.text(), "[buffers]\n\"ns::table\" = { type = \"float\", symbol = true }\n");
}

TEST(FormEdits, ALaunchFindsItsOverloadOrInstance) {
  const Signature signature = {{{.name = "f", .parameters = {{"a", single}}},
                                {.name = "f", .parameters = {{"a", single}, {"b", single}}},
                                {.name = "g<float, 3>"}}};
  const auto found = [&](const char* launch) {
    const Node node = parse_toml(launch, "");
    return find_kernel(signature, &node);
  };
  EXPECT_EQ(found("kernel = 'f'\nargs = [1, 2]"), &signature.kernels[1]);
  EXPECT_EQ(found("kernel = 'g<float, n>'"), &signature.kernels[2]);
  EXPECT_EQ(found("kernel = 'f'\nsource = 'other.cu'"), nullptr);
}

}  // namespace
}  // namespace kernelpad::gui
