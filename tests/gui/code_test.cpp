#include <gmock/gmock.h>

#include "model/code/inputs.h"
#include "model/code/sass_syntax.h"
#include "testing/scratch.h"

namespace kernelpad::gui {
namespace {

using testing::ElementsAre;

TEST(SassSyntax, TellsOpcodesFromRegisters) {
  const Lines lines("k:\n  @!P0 BRA R2.64, 0x10\n");
  std::vector<TokenKind> kinds;
  std::ranges::transform(find_sass_tokens(lines), std::back_inserter(kinds), &Token::kind);
  EXPECT_THAT(kinds, ElementsAre(TokenKind::builtin, TokenKind::keyword, TokenKind::builtin,
                                 TokenKind::number));
}

class Inputs : public testing::Test {
 protected:
  Inputs() {
    scratch.write("k.toml", R"(source = "k.cu"
[vars]
n = 100
width = 4
[defines]
TILE = 16
[[launch]]
kernel = "k<width>"
grid = "n"
block = ["TILE", 2]
shared = "4 * n"
)");
    workspace.open(scratch.write("k.cu", "// k"));
    changed();
  }

  bool changed(int architecture = 90) {
    const uint64_t before = inputs.edition();
    inputs.follow(workspace, files, architecture);
    return inputs.edition() != before;
  }

  bool changed_by(std::string_view old, std::string_view replacement) {
    std::string text = workspace.experiment_text();
    workspace.edit_experiment(text.replace(text.find(old), old.size(), replacement));
    return changed();
  }

  Scratch scratch;
  Workspace workspace{scratch.path() / "examples"};
  std::vector<Dependency> files;
  CodeInputs inputs;
};

TEST_F(Inputs, OnlyWhatReachesTheCompilerMakesCodeStale) {
  EXPECT_FALSE(changed_by("n = 100", "n = 200"));
  EXPECT_THAT(inputs.launches(), ElementsAre(LaunchShape{"k<4>", 32, 800}));
  EXPECT_TRUE(changed_by("TILE = 16", "TILE = 8"));
  EXPECT_TRUE(changed_by("width = 4", "width = 2"));
  workspace.fork_ptx("// PTX");
  EXPECT_FALSE(changed());
  workspace.edit(*workspace.source(), "// other");
  EXPECT_TRUE(changed());
  EXPECT_TRUE(changed(80));
}

TEST_F(Inputs, AHeaderCountsWhenItsTextChanges) {
  const Document& header = workspace.include(scratch.write("k.h", "// header"));
  EXPECT_FALSE(changed());
  workspace.edit(header, "// edited");
  EXPECT_TRUE(changed());
  workspace.close(header);
  EXPECT_TRUE(changed());
}

TEST_F(Inputs, AHeaderThatIsNotOpenCountsWhenACompileFindsItChanged) {
  files = {{"/headers/k.h", true, 1}};
  EXPECT_FALSE(changed());
  files[0].hash = 2;
  EXPECT_TRUE(changed());
}

}  // namespace
}  // namespace kernelpad::gui
