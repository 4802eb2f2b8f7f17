#include <gmock/gmock.h>

#include "desktop.h"
#include "support/files.h"
#include "twice.h"

namespace kernelpad {
namespace {

using twice::experiment;
using twice::source;

class EditorWindow : public Desktop {
 protected:
  EditorWindow() { screen_size = "1280x720"; }

  void start_on(const std::string& text) {
    scratch.write("twice.toml", experiment);
    start({scratch.write("twice.cu", text)});
    see("Ln 1, Col 1");
  }

  void save_and_expect(const char* name, const std::string& bytes) {
    press({"ctrl+s"});
    wait_until(name + (" to hold:\n" + bytes),
               [&] { return read_file(scratch.path() / name) == bytes; });
  }

  void see_on_one_row(const std::string& left, const std::string& right) {
    wait_until("'" + right + "' to stand behind '" + left + "'", [&] {
      const std::vector<Screen::Run> runs = screen().runs;
      const auto behind = [&](const Screen::Run& one, const Screen::Run& other) {
        return one.text.starts_with(left) && other.text.starts_with(right) &&
               std::abs(one.y - other.y) < 5;
      };
      return std::ranges::adjacent_find(runs, behind) != runs.end();
    });
  }
};

TEST_F(EditorWindow, AKernelIsBrokenAndRepaired) {
  start_on(source);
  press({"Down", "Down", "End", "Left"});
  type(" + oops");
  press({"F5"});
  see("Compile error");

  // The message stands on the line, and goes down with it.
  see_on_one_row("y[i] = 2 * i + oops;", "identifier");
  press({"ctrl+Home", "Return"});
  see("Ln 2, Col 1");
  see_on_one_row("y[i] = 2 * i + oops;", "identifier");
  press({"ctrl+z", "F5"});

  // The click puts the cursor on the word.
  click("twice.cu:3");
  see("Ln 3, Col 18");
  press({"ctrl+Delete"});
  type("1");
  press({"ctrl+Return"});
  see("64 wrong");

  // Neither Ctrl+Enter nor Escape has moved the cursor or touched the text.
  press(
      {"Escape", "BackSpace", "BackSpace", "BackSpace", "BackSpace", "End", "Return", "Tab", "F5"});
  see("Passed");
  std::string expected = source;
  save_and_expect("twice.cu", expected.insert(expected.find("  if"), "    \r\n"));
}

TEST_F(EditorWindow, FastTypingIsIndentedAndCompletedInOrder) {
  start_on("");
  xdotool({"type", "--delay", "3", "__glob\tvoid f() {\rint blo\r= blockD\t.x; // e\r}\r"});
  xdotool({"key",      "--delay", "3",      "a",          "Left", "b",          "End",
           "c",        "Home",    "d",      "ctrl+slash", "Up",   "Up",         "ctrl+c",
           "ctrl+End", "Return",  "ctrl+v", "w",          "a",    "ctrl+space", "Return"});
  save_and_expect("twice.cu",
                  "__global__void f() {\n  int blo\n  = blockDim.x; // e\n}\n// dbac\n"
                  "  = blockDim.x; // e\nwarpSize");
}

TEST_F(EditorWindow, FindsReplacesAndGoesToALine) {
  start_on(source);
  xdotool({"key", "--delay", "3", "ctrl+f", "i"});
  see("1 of 13");
  press({"alt+w", "Return"});
  see("2 of 5");
  press({"ctrl+h", "Tab"});
  type("at\n");
  see("2 of 4");
  click("Replace all");
  see("4 replaced");
  see("y[at] = 2 * at;");
  press({"Escape", "ctrl+z"});
  see("y[at] = 2 * i;");

  press({"ctrl+g"});
  type("x\n");
  see("Type a line");
  press({"BackSpace"});
  type("2:7\n");
  see("Ln 2, Col 7");
}

TEST_F(EditorWindow, TheMouseSelects) {
  std::string text = "// first\nalpha\nbeta gamma delta\n";
  for (int line = 4; line < 60; ++line) {
    text += "// " + std::to_string(line) + '\n';
  }
  start_on(text);
  // A busy machine can make a double click too slow to be one.
  const auto click_until = [&](const char* clicks, const std::string& place) {
    wait_until(place, [&] {
      click("// first");
      hover("beta gamma delta");
      xdotool({"click", "--repeat", clicks, "--delay", "10", "1"});
      hover("alpha");
      return screen().shows(place);
    });
  };
  click_until("2", "Ln 3, Col 11");
  type("G");
  see("beta G delta");
  press({"ctrl+z"});
  click_until("3", "Ln 4, Col 1");
  press({"ctrl+x"});
  see_no("gamma");

  press({"ctrl+Home"});
  hover("// 5");
  xdotool({"keydown", "shift", "click", "1", "keyup", "shift", "key", "BackSpace"});
  see_no("// first");

  // A drag that is held below the editor scrolls to the end.
  hover("// 7");
  xdotool({"mousedown", "1", "mousemove_relative", "0", "600"});
  see("// 59");
  see("Ln 56, Col 1");
  xdotool({"mouseup", "1", "key", "Delete"});
  see("Ln 3, Col 3");
}

TEST_F(EditorWindow, OtherFieldsKeepTheirKeysAndTheFormCanBeUndone) {
  start_on(source);
  see("Compiled");
  press({"ctrl+2"});
  see("[[launch]]");
  press({"Down", "Down"});
  fill("block", 1, "32");
  see("block = 32");
  see("Ln 3, Col 1");

  press({"ctrl+2", "ctrl+z"});
  see("block = 64");
  press({"ctrl+y"});

  // Find takes the keyboard from the field, which must not get the query too.
  click("grid", 1);
  press({"ctrl+f"});
  type("twice");
  see(" of 2");
  std::string expected = experiment;
  save_and_expect("twice.toml", expected.replace(expected.find("block = 64"), 10, "block = 32"));
}

TEST_F(EditorWindow, KeysForAMenuDoNotReachTheText) {
  start_on("// one\n");
  press({"End"});
  type(" two");
  click("Edit");
  see("Toggle comment");
  press({"Down"});  // from Undo to Cut
  settle();
  press({"Return"});
  see_no("// one two");
  type("!");
  save_and_expect("twice.cu", "!");
}

TEST_F(EditorWindow, AReloadKeepsThePlaceAndCanBeUndone) {
  std::string text;
  for (int line = 1; line <= 200; ++line) {
    text += "// was " + std::to_string(line) + ".\n";
  }
  start_on(text);
  press({"ctrl+g"});
  type("100:4\n");
  see("Ln 100, Col 4");
  const auto height = [&] {
    const Screen now = screen();
    const auto found = std::ranges::find(now.runs, "// was 100.", &Screen::Run::text);
    return found != now.runs.end() ? found->y : 0;
  };
  const int before = height();
  ASSERT_GT(before, 0);

  write_file(scratch.path() / "twice.cu", "// two\n// more\n" + text + "// below\n");
  see("Ln 102, Col 4");
  EXPECT_EQ(height(), before);
  press({"ctrl+z"});
  save_and_expect("twice.cu", text);
}

TEST_F(EditorWindow, HeadersOpenAndClose) {
  scratch.write("scale.cuh", "constexpr int scale = 2;\n");
  start_on(std::string("#include \"scale.cuh\"\n") + source);
  hover("#include \"scale.cuh\"");
  xdotool({"keydown", "ctrl", "click", "1", "keyup", "ctrl"});
  see("int scale = 2;");
  type("// mine\n");
  press({"ctrl+w"});
  click("Don't save");
  see("void twice");

  click("Headers ▾");
  click("scale.cuh");
  see("int scale = 2;");
  see_no("// mine");
  xdotool({"key", "--delay", "3", "ctrl+Tab", "ctrl+End", "z"});
  save_and_expect("twice.cu", std::string("#include \"scale.cuh\"\n") + source + 'z');
}

}  // namespace
}  // namespace kernelpad
