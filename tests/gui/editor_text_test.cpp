#include <random>

#include <gmock/gmock.h>

#include "model/text/characters.h"
#include "model/text/edits.h"
#include "model/text/indentation.h"

namespace kernelpad::gui::editing {
namespace {

using testing::ElementsAre;

void type_all(Text& text, std::string_view typed) {
  for (const char byte : typed) {
    if (byte == '\n') {
      break_line(text);
    } else {
      type(text, {&byte, 1});
    }
  }
}

std::vector<std::string> states_undone(Text& text) {
  std::vector<std::string> states;
  while (text.can_undo()) {
    text.undo();
    states.push_back(text.bytes());
  }
  return states;
}

TEST(EditorCharacters, OnlyWellFormedUtf8IsACharacter) {
  EXPECT_EQ(character_at("€", 0).code, U'€');
  EXPECT_EQ(character_at("😀", 0).size, 4);
  for (const char* bad :
       {"\xE9 ", "\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"}) {
    EXPECT_FALSE(character_at(bad, 0).valid);
    EXPECT_EQ(character_at(bad, 0).size, 1);
  }
  EXPECT_EQ(stand_in(character_at("\xE9", 0)), "E9");
  EXPECT_EQ(stand_in(character_at("\u200B", 0)), "200B");
  EXPECT_EQ(stand_in(character_at("é", 0)), "");
}

TEST(EditorCharacters, ColumnsCountCells) {
  const std::string line = "a\té漢\xE9z";
  EXPECT_EQ(column_of(line, 2), 4);
  EXPECT_EQ(column_of(line, line.size()), 10);
  EXPECT_EQ(place_at(line, 6).offset, 4);
  EXPECT_EQ(place_at(line, 6).column, 5);
  const std::string longer = std::string(1000, 'x') + line + std::string(1000, 'x');
  EXPECT_EQ(column_of(longer, longer.size()), 2010);
  EXPECT_EQ(place_at(longer, 1500).offset, 1499);
}

TEST(EditorText, TheCursorStepsOverWholeCharactersAndLineEnds) {
  Text text("\xEF\xBB\xBFé\r\ne\u0301\xFF");
  std::vector<size_t> stops;
  for (int step = 0; step < 6; ++step) {
    stops.push_back(text.cursor());
    move(text, Motion::right, false);
  }
  EXPECT_THAT(stops, ElementsAre(3, 5, 7, 10, 11, 11));
  for (int step = 0; step < 6; ++step) {
    erase(text, Motion::left);
  }
  EXPECT_EQ(text.bytes(), "\xEF\xBB\xBF");
}

TEST(EditorText, AnEditKeepsEveryOtherByte) {
  Text text("\xEF\xBB\xBFone\r\n// caf\xE9\nthree\r\n");
  EXPECT_TRUE(text.content().has_mixed_line_ends());
  move(text, Motion::end, false);
  type_all(text, "!\ntwo");
  move_by_lines(text, 1, false);
  move(text, Motion::end, false);
  paste(text, "\r\na\nb");
  EXPECT_EQ(text.bytes(), "\xEF\xBB\xBFone!\r\ntwo\r\n// caf\xE9\na\nb\nthree\r\n");
}

TEST(EditorText, TypingIsUndoneAWordAtATime) {
  Text text;
  type_all(text, "int i;\nnext");
  erase(text, Motion::left);
  erase(text, Motion::left);
  move(text, Motion::left, false);
  type_all(text, "o");
  EXPECT_THAT(states_undone(text), ElementsAre("int i;\nne", "int i;\nnext", "int i;", "int", ""));
  text.redo();
  type_all(text, "x");
  EXPECT_EQ(text.bytes(), "intx");
  EXPECT_FALSE(text.can_redo());
}

TEST(EditorText, UndoBringsBackTheSelection) {
  Text text("one two");
  text.select({7, 4});
  type_all(text, "2");
  text.undo();
  EXPECT_EQ(text.selection(), (Selection{7, 4}));
  text.redo();
  EXPECT_EQ(text.selection(), (Selection{5, 5}));
}

TEST(EditorText, AnOutsideChangeKeepsTheCursorOnItsTextAndCanBeUndone) {
  const std::string before = "a = 1\nb = 2\nmiddle here\nc = 3\n";
  const std::string after = "new\na = 10\nb = 2\r\n    middle here\nd = 4\n";
  Text text(before);
  text.place_cursor(before.find("here"));
  text.edit(difference(before, after), Stroke::outside);
  EXPECT_EQ(text.bytes(), after);
  EXPECT_EQ(text.cursor(), after.find("here"));
  EXPECT_THAT(states_undone(text), ElementsAre(before));
}

TEST(EditorText, MarksFollowTheirText) {
  Text text("int a;\n  x = oops + 1;\ngone\n", Language::cuda);
  const auto mark = [&](int line, int column) {
    return mark_of(text.content(), {Severity::error, {"", line, column}, "bad"});
  };
  text.set_marks({mark(2, 7), mark(2, 0), mark(3, 1)});
  type_all(text, "// above\n");
  move_by_lines(text, 2, false);
  delete_lines(text);
  ASSERT_EQ(text.marks().size(), 2);
  EXPECT_EQ(text.content().bytes(text.marks()[0].range), "oops");
  EXPECT_EQ(text.content().bytes(text.marks()[1].range), "x = oops + 1;");
  EXPECT_EQ(mark(99, 99).range.end, text.bytes().size());
}

TEST(EditorText, AnEarlierTextIsRecalledByItsHash) {
  Text text;
  type_all(text, "one\ntwo");
  text.undo();
  const std::hash<std::string> hash;
  EXPECT_EQ(text.recall(hash("one\ntw")).value().line(1), "tw");
  EXPECT_EQ(text.recall(hash("one")).value().bytes(), "one");
  EXPECT_FALSE(text.recall(hash("three")));
}

class EditorFuzz : public testing::TestWithParam<int> {
 protected:
  size_t below(size_t limit) { return random_() % limit; }

  std::string some_text(size_t most_pieces) {
    constexpr const char* pieces[] = {
        "ab",   "AB",           "name",   " ",  "  ", "\t", "\n", "\n", "\r\n", "\r", "é", "\xE9",
        "\x80", "\xEF\xBB\xBF", "\u0301", "/*", "*/", "//", "\"", "{",  "}",    "(",  ")", "12"};
    std::string text;
    for (size_t count = below(most_pieces + 1); count > 0; --count) {
      text += pieces[below(std::size(pieces))];
    }
    return text;
  }

  void select_anything(Text& text) {
    const size_t anchor = below(text.bytes().size() + 1);
    text.select(
        {anchor, below(2) == 0 ? anchor : std::min(anchor + below(12), text.bytes().size())});
  }

  // All that is kept up to date edit by edit must be what a fresh start gives.
  void expect_as_new(const Text& text) {
    Text fresh(text.bytes(), Language::cuda);
    fresh.search_for(text.search().query());
    ASSERT_EQ(text.names(), fresh.names());
    ASSERT_EQ(text.search().matches(), fresh.search().matches());
    ASSERT_EQ(text.content().line_count(), fresh.content().line_count());
    ASSERT_EQ(text.content().has_mixed_line_ends(), fresh.content().has_mixed_line_ends());
    const auto line = static_cast<int>(below(text.content().line_count()));
    ASSERT_EQ(text.content().line_range(line), fresh.content().line_range(line));
    ASSERT_TRUE(std::ranges::equal(text.content().tokens(line), fresh.content().tokens(line), {},
                                   &Token::end, &Token::end));
    ASSERT_LE(text.selection().range().end, text.bytes().size());
    ASSERT_EQ(text.cursor(), text.content().snapped(text.cursor()));
  }

 private:
  std::mt19937 random_{static_cast<unsigned>(GetParam())};
};

TEST_P(EditorFuzz, EditsAndUndoAgreeWithAPlainString) {
  std::vector<std::string> states = {some_text(60)};
  size_t now = 0;
  Text text(states[0], Language::cuda);
  text.search_for({"ab", false, GetParam() % 2 == 0});
  for (int turn = 0; turn < 1500 && !HasFailure(); ++turn) {
    std::string plain = states[now];
    const size_t choice = below(10);
    if (choice < 2) {
      text.undo();
      now -= now > 0 ? 1 : 0;
    } else if (choice < 4) {
      text.redo();
      now += now + 1 < states.size() ? 1 : 0;
    } else {
      select_anything(text);
      const Range range = text.selection().range();
      const std::string inserted = some_text(3);
      plain.replace(range.begin, range.size(), inserted);
      if (choice < 8) {
        text.replace(range, inserted);
      } else {
        plain.insert(below(plain.size() + 1), some_text(3));
        text.edit(difference(text.bytes(), plain), Stroke::outside);
      }
      if (plain != states[now]) {
        states.resize(++now);
        states.push_back(plain);
      }
    }
    ASSERT_EQ(text.bytes(), states[now]) << "at turn " << turn;
    expect_as_new(text);
  }
}

TEST_P(EditorFuzz, EveryCommandIsUndoneAndRedone) {
  const std::string original = some_text(80);
  Text text(original, Language::cuda);
  text.search_for({"a"});
  const std::function<void()> commands[] = {
      [&] { select_anything(text); },
      [&] { move(text, static_cast<Motion>(below(8)), below(2) == 0); },
      [&] { move_by_lines(text, static_cast<int>(below(5)) - 2, below(2) == 0); },
      [&] { erase(text, static_cast<Motion>(below(4))); },
      [&] { type(text, std::string(1, "a }]{("[below(6)])); },
      [&] { paste(text, some_text(9)); },
      [&] { break_line(text); },
      [&] { press_tab(text); },
      [&] { unindent_lines(text); },
      [&] { toggle_comment(text); },
      [&] { move_lines(text, below(2) == 0); },
      [&] { text.bytes().size() < 500 ? duplicate_lines(text) : delete_lines(text); },
      [&] { replace_match(text, "b"); },
      [&] { replace_all(text, "Z"); },
      [&] { jump_to_partner(text); }};
  for (int turn = 0; turn < 1500 && !HasFailure(); ++turn) {
    commands[below(std::size(commands))]();
    expect_as_new(text);
  }
  const std::string last = text.bytes();
  EXPECT_EQ(states_undone(text).back(), original);
  while (text.can_redo()) {
    text.redo();
  }
  EXPECT_EQ(text.bytes(), last);
}

INSTANTIATE_TEST_SUITE_P(Seeds, EditorFuzz, testing::Range(0, 6));

}  // namespace
}  // namespace kernelpad::gui::editing
