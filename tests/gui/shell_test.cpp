#include <cmath>

#include <gmock/gmock.h>

#include "model/shell/browser.h"
#include "model/shell/fuzzy.h"
#include "model/shell/memory.h"
#include "testing/scratch.h"

namespace kernelpad::gui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// As WCAG defines them.
double luminance(unsigned rgb) {
  const auto linear = [&](int shift) {
    const double value = ((rgb >> shift) & 0xFF) / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
}

double contrast(Theme theme, Tone words, Tone background) {
  const double ratio =
      (luminance(rgb_of(theme, words)) + 0.05) / (luminance(rgb_of(theme, background)) + 0.05);
  return std::max(ratio, 1 / ratio);
}

TEST(Themes, WordsCanBeReadOnEveryBackground) {
  using enum Tone;
  for (const Theme theme : {Theme::dark, Theme::light}) {
    for (const Tone background : {frame, panel, paper, control}) {
      for (const Tone words :
           {text, dim, accent, good, warning, bad, keyword, builtin, string, number}) {
        EXPECT_GE(contrast(theme, words, background), 4.5) << std::hex << rgb_of(theme, words);
      }
    }
    EXPECT_GE(contrast(theme, faint, paper), 3);
    EXPECT_GE(contrast(theme, text, hover), 4.5);
  }
}

TEST(Settings, AreReadAsTheyWereWritten) {
  const Scratch scratch;
  const Settings settings = {{0.3F, 0.4F, 0.5F, false}, Theme::light, 2, true};
  save_settings(scratch.path() / "new", settings);
  EXPECT_EQ(load_settings(scratch.path() / "new"), settings);
}

TEST(Settings, DamageGivesDefaults) {
  const Scratch scratch;
  for (const char* text : {"", "zoom = [", "\xFF\xFE", "zoom = nan\nlive = 3\ntheme = 1"}) {
    scratch.write("window.toml", text);
    EXPECT_EQ(load_settings(scratch.path()), Settings()) << text;
  }
  scratch.write("window.toml", "zoom = 1e300\nform_width = -4");
  EXPECT_EQ(load_settings(scratch.path()).zoom, 2.5F);
  EXPECT_EQ(load_settings(scratch.path()).layout.form, 0.15F);
}

TEST(Settings, ALaterFormatIsNeitherReadNorReplaced) {
  const Scratch scratch;
  const auto file = scratch.write("window.toml", "format = 2\nlive = true");
  EXPECT_EQ(load_settings(scratch.path()), Settings());
  save_settings(scratch.path(), {});
  EXPECT_EQ(read_file(file), "format = 2\nlive = true");
}

TEST(RecentFiles, ComeFromEveryWindow) {
  const Scratch scratch;
  const std::string first = scratch.write("a \"b\".cu", "");
  const std::string second = scratch.write("c.cu", "");
  {
    Memory one(scratch.path(), scratch.path(), [] {});
    Memory(scratch.path(), scratch.path(), [] {}).add_recent_file(first);
    one.add_recent_file(scratch.write("caf\xE9.cu", ""));
    one.add_recent_file(second);
    one.add_recent_file(scratch.path() / "gone.cu");
  }
  EXPECT_THAT(load_recent_files(scratch.path()), ElementsAre(second, first));
}

TEST(Search, PrefersRunsAndTheStartsOfWords) {
  const std::vector<Searchable> commands = {
      {"Reset layout and zoom"}, {"Save as"}, {"Save"}, {"Zoom in"}, {"Theme", "dark or light"}};
  EXPECT_THAT(search("", commands), ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(search("SAVE", commands), ElementsAre(2, 1));
  EXPECT_THAT(search("zoom", commands), ElementsAre(3, 0));
  EXPECT_THAT(search("rlz", commands), ElementsAre(0));
  EXPECT_THAT(search("dark theme", commands), ElementsAre(4));
  EXPECT_THAT(search("evas", commands), IsEmpty());
}

class Browsing : public testing::Test {
 protected:
  Browsing() {
    for (const char* name : {"blur.cu", "blur.toml", "notes.txt", ".hidden.cu", "work/Zoom.cu",
                             "work/deep/a.cu", "é.cu", "è.cu"}) {
      scratch.write(name, "");
    }
  }

  static std::vector<std::string> names(const Browser& browser) {
    std::vector<std::string> all(browser.entries().size());
    std::ranges::transform(browser.entries(), all.begin(), &Browser::Entry::name);
    return all;
  }

  static std::string completed(Browser& browser, const std::string& text) {
    browser.type(text);
    browser.complete();
    return browser.field();
  }

  Scratch scratch;
};

TEST_F(Browsing, TypingNarrowsAndTabCompletes) {
  Browser browser(scratch.path(), "");
  EXPECT_THAT(names(browser), ElementsAre("work/", "blur.cu", "blur.toml", "è.cu", "é.cu"));
  EXPECT_EQ(completed(browser, "b"), "blur.");
  EXPECT_EQ(completed(browser, "."), ".hidden.cu");
  EXPECT_EQ(completed(browser, "x"), "x");
  EXPECT_EQ(completed(browser, "w"), "work/");
  EXPECT_THAT(names(browser), ElementsAre("deep/", "Zoom.cu"));
  browser.move_selection(1);
  EXPECT_EQ(browser.field(), "work/deep/");
  browser.move_selection(5);
  EXPECT_EQ(browser.accept(true), scratch.path() / "work/Zoom.cu");
}

TEST_F(Browsing, AMissingFileCannotBeOpened) {
  Browser browser(scratch.path(), "");
  browser.type("absent.cu");
  EXPECT_EQ(browser.accept(true), std::nullopt);
  EXPECT_THAT(browser.problem(), HasSubstr("absent.cu"));
}

TEST_F(Browsing, TheNameToSaveSurvivesAChangeOfFolder) {
  Browser browser(scratch.path(), "untitled.cu");
  browser.type("mine.cu");
  browser.make_folder("blur.cu");
  EXPECT_THAT(browser.problem(), HasSubstr("Cannot make blur.cu"));
  browser.make_folder("new");
  EXPECT_EQ(browser.accept(false), scratch.path() / "new/mine.cu");
}

}  // namespace
}  // namespace kernelpad::gui
