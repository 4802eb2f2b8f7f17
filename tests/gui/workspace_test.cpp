#include "model/workspace.h"

#include <gmock/gmock.h>

#include "model/examples.h"
#include "testing/scratch.h"

namespace kernelpad::gui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Workspaces : public testing::Test {
 protected:
  std::string path(const char* name) const { return scratch.path() / name; }

  std::vector<std::string> options() const {
    std::vector<std::string> words;
    for (const Node& option : workspace.root().find("options")->children) {
      words.push_back(option.string);
    }
    return words;
  }

  Scratch scratch;
  Workspace workspace{scratch.path() / "installed"};
};

TEST_F(Workspaces, EitherFileOpensBoth) {
  scratch.write("a.cu", "kernel");
  scratch.write("a.toml", "source = 'a.cu'");
  for (const char* name : {"a.cu", "a.toml"}) {
    workspace.open(path(name));
    EXPECT_EQ(workspace.documents().front().bytes, "kernel");
    EXPECT_EQ(workspace.documents().size(), 2);
    EXPECT_EQ(workspace.request_file(), path("a.toml"));
    EXPECT_FALSE(workspace.modified());
  }
}

TEST_F(Workspaces, AFailedOpenChangesNothing) {
  workspace.edit(*workspace.source(), "mine");
  EXPECT_THROW(workspace.open(path("absent.cu")), Error);
  EXPECT_THROW(workspace.open(scratch.write("notes.txt", "")), Error);
  EXPECT_EQ(workspace.source()->bytes, "mine");
}

TEST_F(Workspaces, ABareSourceGetsAnUnsavedExperiment) {
  workspace.open(scratch.write("a.cu", "kernel"));
  EXPECT_EQ(workspace.request_file(), path("a.cu"));
  const uint64_t revision = workspace.revision();
  workspace.edit_experiment(workspace.experiment_text());
  EXPECT_GT(workspace.revision(), revision);
  EXPECT_EQ(workspace.texts().at(path("a.toml")), "source = \"a.cu\"\n");
  EXPECT_FALSE(std::filesystem::exists(path("a.toml")));
  workspace.save(workspace.plan_save());
  EXPECT_EQ(read_file(path("a.toml")), "source = \"a.cu\"\n");
  EXPECT_FALSE(workspace.modified());
}

TEST_F(Workspaces, AnEditedSourceStaysOpenWhenTheExperimentNamesAnother) {
  scratch.write("a.cu", "a");
  scratch.write("b.cu", "b");
  workspace.open(scratch.write("e.toml", "source = 'a.cu'"));
  workspace.edit(*workspace.source(), "mine");
  workspace.edit_experiment("source = 'b.cu'");
  EXPECT_EQ(workspace.source()->bytes, "b");
  EXPECT_EQ(workspace.texts().at(path("a.cu")), "mine");
}

TEST_F(Workspaces, ABrokenExperimentOpensWithItsError) {
  workspace.open(scratch.write("e.toml", "a = 1\nb = "));
  EXPECT_EQ(workspace.syntax_error()->where.line, 2);
  EXPECT_EQ(workspace.main_document().name(), "e.toml");
}

TEST_F(Workspaces, ImagesAreNotText) {
  workspace.open(scratch.write("a.cubin", "ELF"));
  EXPECT_FALSE(workspace.source()->is_text());
  EXPECT_TRUE(workspace.texts().empty());
}

TEST_F(Workspaces, AnExampleIsOnlyEverCopied) {
  scratch.write("installed/a.cu", "kernel");
  scratch.write("installed/parts/a.h", "header");
  workspace.open(scratch.write("installed/a.toml", "# About a\nsource = \"a.cu\" # here\n"));
  workspace.edit(*workspace.source(), "mine");
  EXPECT_TRUE(workspace.needs_place());
  std::filesystem::create_directory_symlink(path("installed"), path("link"));
  EXPECT_THROW(workspace.plan_copy(path("installed/b.cu"), {}), Error);
  EXPECT_THROW(workspace.plan_copy(path("link/a.cu"), {}), Error);

  workspace.save(workspace.plan_copy(path("own/b"), {path("installed/parts/a.h")}));
  EXPECT_EQ(read_file(path("installed/a.cu")), "kernel");
  EXPECT_EQ(read_file(path("own/b.cu")), "mine");
  EXPECT_EQ(read_file(path("own/b.toml")), "# About a\nsource = \"b.cu\" # here\n");
  EXPECT_EQ(read_file(path("own/parts/a.h")), "header");
  EXPECT_EQ(workspace.request_file(), path("own/b.toml"));
  EXPECT_EQ(workspace.documents().size(), 2);
  EXPECT_FALSE(workspace.needs_place() || workspace.modified());
  EXPECT_EQ(find_examples(path("installed")).at(0).description, "About a");
}

TEST_F(Workspaces, ACopyFindsTheHeadersThatStayBehind) {
  scratch.write("old/common.h", "common");
  scratch.write("old/k/a.cu", "#include \"../common.h\"\n#include \"parts/b.h\"\n");
  scratch.write("old/k/parts/b.h", "  # include \"../../common.h\"\r\n");
  workspace.open(
      scratch.write("old/k/a.toml", "source = 'a.cu'\noptions = ['-I', '../lib', '-Iparts']"));
  workspace.save(
      workspace.plan_copy(path("new/k/a.cu"), {path("old/common.h"), path("old/k/parts/b.h")}));
  EXPECT_THAT(options(), ElementsAre("-I", path("old/lib"), "-Iparts", "-I" + path("old/k"),
                                     "-I" + path("old/k/parts")));
  EXPECT_FALSE(std::filesystem::exists(path("new/common.h")));
  EXPECT_THAT(read_file(path("old/k/a.toml")), HasSubstr("'../lib', '-Iparts']"));
}

TEST_F(Workspaces, ACopyOfABareSourceGetsAnExperimentOnlyForItsHeaders) {
  scratch.write("old/common.h", "common");
  workspace.open(scratch.write("old/k/a.cu", "#include \"../common.h\""));
  workspace.save(workspace.plan_copy(path("old/sibling/a.cu"), {}));
  EXPECT_EQ(workspace.experiment(), nullptr);
  workspace.save(workspace.plan_copy(path("new/k/b.cu"), {}));
  EXPECT_EQ(workspace.request_file(), path("new/k/b.toml"));
  EXPECT_THAT(options(), ElementsAre("-I" + path("old/sibling")));
  EXPECT_FALSE(workspace.modified());
}

TEST_F(Workspaces, ACopyThatCouldNotFindItsHeaderIsRefused) {
  scratch.write("old/common.h", "common");
  scratch.write("other/common.h", "another");
  workspace.open(scratch.write("old/k/a.cu", "#include \"../common.h\""));
  EXPECT_THAT([&] { workspace.plan_copy(path("other/k/a.cu"), {}); },
              testing::ThrowsMessage<Error>(HasSubstr("other/common.h in place of")));
  workspace.edit_experiment("half = [");
  EXPECT_THAT([&] { workspace.plan_copy(path("new/k/a.cu"), {}); },
              testing::ThrowsMessage<Error>(HasSubstr("mend the syntax error in a.toml")));
}

TEST_F(Workspaces, ABrokenExperimentCanStillBeSaved) {
  workspace.edit_experiment("half = [");
  workspace.save(workspace.plan_copy(path("a.cu"), {}));
  EXPECT_EQ(read_file(path("a.toml")), "half = [");
}

TEST_F(Workspaces, ASaveNoticesTextThatItWouldReplace) {
  workspace.open(scratch.write("a.cu", "old"));
  workspace.edit(*workspace.source(), "mine");
  EXPECT_FALSE(workspace.plan_save().at(0).replaces_other_text);
  scratch.write("a.cu", "theirs");
  EXPECT_TRUE(workspace.plan_save().at(0).replaces_other_text);
  EXPECT_TRUE(workspace.plan_copy(scratch.write("b.cu", "old"), {}).at(0).replaces_other_text);
}

TEST_F(Workspaces, AFailedSaveKeepsTheText) {
  workspace.edit(*workspace.source(), "mine");
  scratch.write("file", "");
  EXPECT_THAT([&] { workspace.save(workspace.plan_copy(path("file/a.cu"), {})); },
              testing::ThrowsMessage<Error>(HasSubstr("file/a.cu")));
  EXPECT_EQ(workspace.source()->bytes, "mine");
  EXPECT_TRUE(workspace.modified() && workspace.needs_place());
}

}  // namespace
}  // namespace kernelpad::gui
