#include <gmock/gmock.h>

#include "model/text/brackets.h"
#include "model/text/completion.h"
#include "model/text/edits.h"
#include "model/text/includes.h"
#include "model/text/indentation.h"

namespace kernelpad::gui::editing {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// In these pictures of a text, | is the cursor and ^ is the selection's other end.
Text text_of(std::string picture, Language language = Language::cuda) {
  size_t anchor = picture.find('^');
  std::erase(picture, '^');
  const size_t cursor = picture.find('|');
  std::erase(picture, '|');
  anchor = anchor == std::string::npos ? cursor : anchor - (anchor > cursor ? 1 : 0);
  Text text(picture, language);
  text.select({anchor, cursor});
  return text;
}

std::string picture_of(const Text& text) {
  std::string picture = text.bytes();
  const auto [anchor, cursor] = text.selection();
  picture.insert(cursor, "|");
  return anchor == cursor ? picture : picture.insert(anchor + (anchor > cursor ? 1 : 0), "^");
}

std::string after(const std::function<void(Text&)>& action, const std::string& picture,
                  Language language = Language::cuda) {
  Text text = text_of(picture, language);
  action(text);
  return picture_of(text);
}

std::string moved(Motion motion, const std::string& picture) {
  return after([&](Text& text) { move(text, motion, false); }, picture);
}

std::vector<std::string> tokens_of(const std::string& source, Language language) {
  std::vector<std::string> found;
  for (const Token& token : find_tokens(source, language)) {
    found.push_back("csnkb"[static_cast<int>(token.kind)] +
                    (':' + source.substr(token.begin, token.end - token.begin)));
  }
  return found;
}

std::vector<std::string> suggested(const std::string& picture, bool asked = false) {
  std::vector<std::string> names;
  for (const Suggestion& suggestion : complete(text_of(picture), asked).suggestions) {
    names.push_back(suggestion.name);
  }
  return names;
}

TEST(EditorColours, Cuda) {
  EXPECT_THAT(
      tokens_of("# include <a.h>\nfloat x2 = 1e-3f * threadIdx.x; /* a\nb */ \"\\\"//\" // c",
                Language::cuda),
      ElementsAre("k:# include", "s:<a.h>", "k:float", "n:1e-3f", "b:threadIdx", "c:/* a", "c:b */",
                  "s:\"\\\"//\"", "c:// c"));
}

TEST(EditorColours, Ptx) {
  EXPECT_THAT(
      tokens_of(".reg .b32 %r<4>;\n$L__1: @!%p1 ld.global.f32 %f1, [x+4];", Language::ptx),
      ElementsAre("k:.reg", "k:.b32", "b:%r", "n:4", "s:$L__1", "b:@!%p1", "k:ld", "b:%f1", "n:4"));
}

TEST(EditorColours, Toml) {
  EXPECT_THAT(
      tokens_of("[[check]] # c\nx = ['\\', true,\n[1, 2]]\ny = '''\n# s'''", Language::toml),
      ElementsAre("k:[[check]] ", "c:# c", "b:x", "s:'\\'", "k:true", "n:1", "n:2", "b:y", "s:'''",
                  "s:# s'''"));
}

TEST(EditorColours, OpeningACommentReachesLaterLines) {
  Text text = text_of("|a\nb\nint c;");
  EXPECT_EQ(text.content().tokens(2).at(0).kind, TokenKind::keyword);
  paste(text, "/*");
  EXPECT_EQ(text.content().tokens(2).at(0).kind, TokenKind::comment);
  text.undo();
  EXPECT_EQ(text.content().tokens(2).at(0).kind, TokenKind::keyword);
}

TEST(EditorMotion, WordsAndHome) {
  EXPECT_EQ(moved(Motion::word_right, "a|  naïve_1[i]"), "a  naïve_1|[i]");
  EXPECT_EQ(moved(Motion::word_left, "x += |y"), "x |+= y");
  EXPECT_EQ(moved(Motion::word_right, "a|\r\nb"), "a\r\n|b");
  EXPECT_EQ(moved(Motion::home, "  ab|"), "  |ab");
  EXPECT_EQ(moved(Motion::home, "  |ab"), "|  ab");
  EXPECT_EQ(moved(Motion::left, "a^bc|d"), "a|bcd");
}

TEST(EditorMotion, TheColumnSurvivesShortLinesAndTabs) {
  Text text = text_of("abcde|f\nx\n\tyz");
  move_by_lines(text, 1, false);
  move_by_lines(text, 1, true);
  EXPECT_EQ(picture_of(text), "abcdef\nx^\n\ty|z");
  move_by_lines(text, 1, false);
  EXPECT_EQ(picture_of(text), "abcdef\nx\n\tyz|");
}

TEST(EditorMotion, ADragKeepsWholeUnits) {
  Text text = text_of("|one two three\nfour\n");
  const Range word = unit_at(text.content(), 5, Unit::word);
  drag_selection(text, word, 10, Unit::word);
  EXPECT_EQ(picture_of(text), "one ^two three|\nfour\n");
  drag_selection(text, word, 1, Unit::word);
  EXPECT_EQ(picture_of(text), "|one two^ three\nfour\n");
  EXPECT_EQ(text.content().bytes(unit_at(text.content(), 15, Unit::line)), "four\n");
}

TEST(EditorIndentation, FollowsTheFile) {
  EXPECT_EQ(after(break_line, "f() {|"), "f() {\n  |");
  EXPECT_EQ(after(break_line, "f() {\n    if (a) { // why|"),
            "f() {\n    if (a) { // why\n        |");
  EXPECT_EQ(after(break_line, "f() {\r\n\tg({|})"), "f() {\r\n\tg({\r\n\t\t|\r\n\t})");
  EXPECT_EQ(after(break_line, "void f(int a,\n           int b) {|"),
            "void f(int a,\n           int b) {\n  |");
  EXPECT_EQ(after(break_line, "  a; // {|"), "  a; // {\n  |");
  EXPECT_EQ(after(break_line, "  a;\n  |"), "  a;\n\n  |");
}

TEST(EditorIndentation, AClosingBraceLinesUpWithItsStatement) {
  const auto close = [](Text& text) { type(text, "}"); };
  EXPECT_EQ(after(close, "  if (a &&\n      b) {\n    '{';\n    |"),
            "  if (a &&\n      b) {\n    '{';\n  }|");
  EXPECT_EQ(after(close, "    |"), "    }|");
}

TEST(EditorIndentation, TabAndBackspaceGoByLevels) {
  EXPECT_EQ(after(press_tab, "a\n    b|"), "a\n    b   |");
  EXPECT_EQ(after(press_tab, "^a\n\nb\n|c"), "^  a\n\n  b\n|c");
  EXPECT_EQ(after(unindent_lines, "  ^a\n\tb\n c|"), "^a\nb\nc|");
  EXPECT_EQ(after([](Text& text) { erase(text, Motion::left); }, "a\n    b\n        |c"),
            "a\n    b\n    |c");
}

TEST(EditorLines, CommentsToggle) {
  EXPECT_EQ(after(toggle_comment, "^  a\n\n    // b|"), "^  // a\n\n  //   // b|");
  EXPECT_EQ(after(toggle_comment, "^  // a\n\n  //b|"), "^  a\n\n  b|");
  EXPECT_EQ(after(toggle_comment, "n = |1", Language::toml), "# n = |1");
}

TEST(EditorLines, MoveDuplicateAndDelete) {
  EXPECT_EQ(after([](Text& text) { move_lines(text, true); }, "a|1\r\nb"), "b\r\na|1");
  EXPECT_EQ(after([](Text& text) { move_lines(text, false); }, "a\n^b\nc|"), "^b\nc|\na");
  EXPECT_EQ(after(duplicate_lines, "a|b"), "ab\na|b");
  EXPECT_EQ(after(delete_lines, "a\nb|"), "a|");
}

TEST(EditorBrackets, SkipCommentsAndStrings) {
  EXPECT_EQ(after(jump_to_partner, "|{ \"}\" /* }\n} */ {} }"), "{ \"}\" /* }\n} */ {} |}");
  EXPECT_EQ(after(jump_to_partner, "f(a[1], ')')|"), "f|(a[1], ')')");
  EXPECT_EQ(after(jump_to_partner, "|( ]"), "|( ]");
  EXPECT_EQ(partner_of(Content("(    )"), 0, 4), std::nullopt);
}

TEST(EditorSearch, CaseWordsAndWrapping) {
  Text text = text_of("n N |int n_2 n");
  const auto count = [&](const Query& query) {
    text.search_for(query);
    return text.search().matches().size();
  };
  EXPECT_EQ(count({"n"}), 5);
  EXPECT_EQ(count({"n", true}), 4);
  EXPECT_EQ(count({"n", true, true}), 2);
  select_match(text, true);
  EXPECT_EQ(picture_of(text), "n N int n_2 ^n|");
  select_match(text, true);
  EXPECT_EQ(text.search().index_of(text.selection().range()), 0);
  select_match(text, false);
  EXPECT_EQ(text.search().index_of(text.selection().range()), 1);
}

TEST(EditorSearch, ReplacingDoesNotFindItsOwnText) {
  Text text = text_of("^a| a a");
  text.search_for({"a"});
  replace_match(text, "aa");
  EXPECT_EQ(picture_of(text), "aa ^a| a");
  EXPECT_EQ(replace_all(text, "ba"), 4);
  EXPECT_EQ(text.bytes(), "baba ba ba");
  text.undo();
  EXPECT_EQ(text.bytes(), "aa a a");
}

TEST(EditorCompletion, OffersOwnNamesThenBuiltIns) {
  EXPECT_THAT(suggested("int block_sum; // blocked\nblo|"),
              ElementsAre("block_sum", "blockIdx", "blockDim"));
  EXPECT_THAT(suggested("syncw|"), ElementsAre("__syncwarp"));
  EXPECT_EQ(after([](Text& text) { accept(text, complete(text, false)); }, "x = threadi|;"),
            "x = threadIdx|;");
}

TEST(EditorCompletion, StaysAwayUnlessItCanHelp) {
  for (const char* picture :
       {"b|", "// blo|", "\"blo|\"", "blo|b", "float|", "tile2 tile; tile|"}) {
    EXPECT_THAT(suggested(picture), IsEmpty()) << picture;
  }
  EXPECT_THAT(suggested("tile2 tile; tile|", true), ElementsAre("tile2"));
  EXPECT_FALSE(complete(text_of("blo|"), false).engaged);
}

TEST(EditorIncludes, NameTheirFile) {
  const Content content("#include \"a/b.cuh\" // c\n#define A \"x\"\n#include \"", Language::cuda);
  EXPECT_EQ(content.bytes(included_name(content, 0).value()), "a/b.cuh");
  EXPECT_EQ(included_name(content, 1), std::nullopt);
  EXPECT_EQ(included_name(content, 2), std::nullopt);
}

}  // namespace
}  // namespace kernelpad::gui::editing
