#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "model/shell/memory.h"
#include "model/workspace.h"
#include "testing/scratch.h"

namespace kernelpad::gui {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// While it lives, a write stops part of the way through, as it does on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit = {bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit before_ = {};
  sighandler_t handler_;
};

class OnDisk : public testing::Test {
 protected:
  OnDisk() { workspace.open(scratch.write("a.cu", "old")); }

  std::string path(const char* name) const { return scratch.path() / name; }
  const std::string& text() const { return workspace.source()->bytes; }
  void edit(const std::string& bytes) { workspace.edit(*workspace.source(), bytes); }

  // As a window does that is killed afterwards.
  void leave_journal() const { Journal(journals).write(workspace.snapshot()); }

  Scratch scratch;
  fs::path journals = scratch.path() / "unsaved";
  Workspace workspace{scratch.path() / "installed"};
};

TEST_F(OnDisk, AnUneditedDocumentFollowsItsFile) {
  const uint64_t revision = workspace.revision();
  EXPECT_THAT(workspace.refresh().reloaded, IsEmpty());
  EXPECT_EQ(workspace.revision(), revision);
  scratch.write("a.cu", "theirs");
  EXPECT_THAT(workspace.refresh().reloaded, ElementsAre(path("a.cu")));
  EXPECT_EQ(text(), "theirs");
  EXPECT_GT(workspace.revision(), revision);
  EXPECT_FALSE(workspace.modified());
}

TEST_F(OnDisk, AConflictIsReportedOnceAndStillGuardsTheSave) {
  edit("mine");
  scratch.write("a.cu", "theirs");
  EXPECT_THAT(workspace.refresh().conflicts, ElementsAre(path("a.cu")));
  EXPECT_THAT(workspace.refresh().conflicts, IsEmpty());
  EXPECT_EQ(text(), "mine");
  EXPECT_TRUE(workspace.plan_save().at(0).replaces_other_text);
  workspace.revert(path("a.cu"));
  EXPECT_EQ(text(), "theirs");
  edit("mine again");
  EXPECT_FALSE(workspace.plan_save().at(0).replaces_other_text);
}

TEST_F(OnDisk, ADeletedFileKeepsItsTextAndMayComeBack) {
  fs::remove(path("a.cu"));
  EXPECT_THAT(workspace.refresh().deleted, ElementsAre(path("a.cu")));
  EXPECT_EQ(text(), "old");
  EXPECT_TRUE(workspace.modified());
  scratch.write("a.cu", "new");
  EXPECT_THAT(workspace.refresh().conflicts, IsEmpty());
  EXPECT_EQ(text(), "new");
}

TEST_F(OnDisk, ANewKernelHasNoFileToLose) {
  workspace.open_untitled();
  EXPECT_THAT(workspace.refresh().deleted, IsEmpty());
  EXPECT_FALSE(workspace.modified());
}

TEST_F(OnDisk, ASaveKeepsPermissionsAndLinks) {
  fs::permissions(path("a.cu"), fs::perms(0750));
  fs::create_symlink("a.cu", path("link.cu"));
  workspace.open(path("link.cu"));
  edit("one\r\ncaf\xE9\n");
  workspace.save(workspace.plan_save());
  EXPECT_EQ(read_file(path("a.cu")), "one\r\ncaf\xE9\n");
  EXPECT_EQ(fs::status(path("a.cu")).permissions(), fs::perms(0750));
  EXPECT_TRUE(fs::is_symlink(path("link.cu")));
}

TEST_F(OnDisk, ASaveThatRunsOutOfRoomLeavesTheFileWhole) {
  edit(std::string(2 << 20, 'x'));
  const FileSizeLimit limit(1 << 20);
  EXPECT_THAT([&] { workspace.save(workspace.plan_save()); },
              testing::ThrowsMessage<Error>(HasSubstr("a.cu")));
  EXPECT_EQ(read_file(path("a.cu")), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
  EXPECT_EQ(text().size(), 2 << 20);
  EXPECT_TRUE(workspace.modified());
}

TEST_F(OnDisk, TheForkGoesWithASaveAndEndsWithAnOpen) {
  workspace.fork_ptx("edited");
  workspace.save(workspace.plan_copy(path("copy/b.cu"), {}));
  ASSERT_NE(workspace.ptx_fork(), nullptr);
  EXPECT_EQ(workspace.ptx_fork()->path, path("copy/b.edited.ptx"));
  EXPECT_EQ(read_file(path("copy/b.edited.ptx")), "edited");
  workspace.open(path("copy/b.edited.ptx"));
  EXPECT_EQ(workspace.ptx_fork(), nullptr);
}

TEST_F(OnDisk, AJournalBringsBackEveryByte) {
  const std::string bytes("12\n\0caf\xE9\r\n", 10);
  edit(bytes);
  workspace.edit_experiment("source = 'a.cu'");
  workspace.fork_ptx("edited");
  leave_journal();
  workspace.open_untitled();
  workspace.restore(Journal::find_abandoned(journals).value().snapshot);
  EXPECT_THAT(workspace.refresh().conflicts, IsEmpty());
  EXPECT_EQ(text(), bytes);
  EXPECT_EQ(workspace.experiment()->saved, std::nullopt);
  EXPECT_EQ(workspace.ptx_fork()->bytes, "edited");
}

TEST_F(OnDisk, RecoveryNoticesAFileThatHasMovedOn) {
  edit("mine");
  leave_journal();
  scratch.write("a.cu", "theirs");
  workspace.restore(Journal::find_abandoned(journals).value().snapshot);
  EXPECT_THAT(workspace.refresh().conflicts, ElementsAre(path("a.cu")));
}

TEST_F(OnDisk, AJournalIsOfferedToOneWindowAndOnlyOnceItsOwnHasGone) {
  std::optional<Journal> running(journals);
  running->write(workspace.snapshot());
  EXPECT_FALSE(Journal::find_abandoned(journals));
  running.reset();
  std::optional<Journal::Abandoned> offered = Journal::find_abandoned(journals);
  ASSERT_TRUE(offered);
  EXPECT_FALSE(Journal::find_abandoned(journals));
  offered->journal.clear();
  EXPECT_TRUE(fs::is_empty(journals));
}

TEST_F(OnDisk, ADamagedOrLaterJournalIsLeftAlone) {
  leave_journal();
  const fs::path file = fs::directory_iterator(journals)->path() / "journal";
  const std::string whole = read_file(file);
  for (size_t size = 0; size < whole.size(); ++size) {
    scratch.write(file.string(), whole.substr(0, size));
    EXPECT_FALSE(Journal::find_abandoned(journals)) << size;
  }
  scratch.write(file.string(), std::string(whole).replace(whole.find('1'), 1, "2"));
  EXPECT_FALSE(Journal::find_abandoned(journals));
  EXPECT_TRUE(fs::exists(file));
}

TEST_F(OnDisk, RecoveredTextIsNeverInNoJournal) {
  edit(std::string(2 << 20, 'x'));
  leave_journal();
  const auto adopt = [&] {
    Memory memory(scratch.path(), scratch.path(), [] {});
    memory.adopt(memory.find_abandoned());
  };
  {
    const FileSizeLimit limit(1 << 20);
    adopt();
  }
  ASSERT_TRUE(Journal::find_abandoned(journals));
  adopt();
  std::optional<Journal::Abandoned> only = Journal::find_abandoned(journals);
  EXPECT_EQ(only.value().snapshot.files.at(0).bytes, text());
  EXPECT_FALSE(Journal::find_abandoned(journals));
}

}  // namespace
}  // namespace kernelpad::gui
