#include <gmock/gmock.h>

#include "support/files.h"
#include "support/names.h"
#include "support/process.h"
#include "support/text.h"
#include "testing/errors.h"
#include "testing/scratch.h"

namespace kernelpad {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Text, SpellsNumbersAndUnits) {
  EXPECT_EQ(grouped(INT64_MIN), "-9,223,372,036,854,775,808");
  EXPECT_EQ(counted(1, "thread"), "1 thread");
  EXPECT_EQ(counted(1024, "thread"), "1,024 threads");
  EXPECT_EQ(byte_size(1023), "1023 B");
  EXPECT_EQ(byte_size(uint64_t{5} << 29), "2.5 GiB");
  EXPECT_EQ(duration(0.0091), "9.1 µs");
  EXPECT_EQ(duration(0.9999), "1 ms");
  EXPECT_EQ(duration(1500), "1.5 s");
  EXPECT_EQ(listed({"a", "b", "c"}, "or"), "a, b or c");
}

TEST(Text, SuggestsOnlyLikelyMisspellings) {
  EXPECT_EQ(suggestion("shraed", {"stream", "shared"}), "; did you mean 'shared'?");
  EXPECT_EQ(suggestion("colour", {"stream", "shared"}), "");
  EXPECT_EQ(suggestion("x", {"y"}), "");
}

TEST(Names, DropsReturnTypeAndParameters) {
  EXPECT_EQ(demangled_name("_ZN3ops5scaleIfLi3EEEvPKT_PS1_i"), "ops::scale<float, 3>");
  EXPECT_EQ(demangled_name("_ZN12_GLOBAL__N_11kEv"), "k");
  EXPECT_EQ(demangled_name("f"), "f");
}

TEST(Files, WritingKeepsPermissionsAndLinks) {
  const Scratch scratch;
  const fs::path file = scratch.write("a.cu", "old");
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink(file, scratch.path() / "link.cu");
  write_file(scratch.path() / "link.cu", "new");
  EXPECT_EQ(read_file(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 2);
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
  const Scratch scratch;
  EXPECT_THAT(error_of([&] { read_file(scratch.path() / "gone.cu"); }),
              HasSubstr("gone.cu: No such file"));
  EXPECT_THAT(error_of([&] { read_file(scratch.path()); }), HasSubstr("Is a directory"));
  EXPECT_THAT(error_of([] { write_file("/dev/full", "text"); }), HasSubstr("No space left"));
}

TEST(Files, UnsavedTextTakesThePlaceOfTheDisk) {
  const Scratch scratch;
  const fs::path file = scratch.write("a.cu", "saved");
  EXPECT_EQ(read_file(scratch.path() / "." / "a.cu", {{file, "unsaved"}}), "unsaved");
}

TEST(Process, PassesArgumentsAsTheyAre) {
  const ProcessOutput result =
      run_process({"sh", "-c", R"(echo "$0 $WORD"; echo oops >&2; exit 3)", "$(x) y"}, {"WORD=z"});
  EXPECT_EQ(result.output, "$(x) y z\n");
  EXPECT_EQ(result.error, "oops\n");
  EXPECT_EQ(result.status, 3);
}

}  // namespace
}  // namespace kernelpad
