#include "experiment/patch.h"

#include <algorithm>

#include <gtest/gtest.h>

namespace kernelpad::patch {
namespace {

TEST(Patch, ReplacesOnlyTheValue) {
  EXPECT_EQ(set("a  =  0.10 # one\nb = 0x1F\n", {"a"}, "0.123456"),
            "a  =  0.123456 # one\nb = 0x1F\n");
  EXPECT_EQ(set("a = [1,  2, 3]\n", {"a", 1}, "\"n\""), "a = [1,  \"n\", 3]\n");
  EXPECT_EQ(set("\xEF\xBB\xBF"
                "a = 1",
                {"a"}, "2"),
            "\xEF\xBB\xBF"
            "a = 2");
}

TEST(Patch, IsNotMisledByStringsOrComments) {
  const std::string before = "s = \"\"\"\n[t]\nb = \\\"\"\"\"\nu = '\\' # b = [\ne = ''\n[t]\n";
  EXPECT_EQ(set(before + "b = 1\n", {"t", "b"}, "2"), before + "b = 2\n");
  EXPECT_EQ(set("[ 'a.b' . \"\\u0063\" ]\nd = 1\n", {"a.b", "c", "d"}, "2"),
            "[ 'a.b' . \"\\u0063\" ]\nd = 2\n");
}

TEST(Patch, AddsKeysInTheSpellingOfTheirTable) {
  EXPECT_EQ(set("[t]\n  a = 1 # one\n\n[u]\n", {"t", "b"}, "2"),
            "[t]\n  a = 1 # one\n  b = 2\n\n[u]\n");
  EXPECT_EQ(set("t = { a = 1 }", {"t", "b"}, "2"), "t = { a = 1, b = 2 }");
  EXPECT_EQ(set("t = {}", {"t", "b c"}, "2"), "t = { \"b c\" = 2 }");
  EXPECT_EQ(set("t.a = 1\nz = 0", {"t", "b"}, "2"), "t.a = 1\nt.b = 2\nz = 0");
  EXPECT_EQ(set("t = { u.a = 1 }", {"t", "u", "b"}, "2"), "t = { u.a = 1, u.b = 2 }");
  EXPECT_EQ(set("[t.a]\nx = 1", {"t", "b", "x"}, "2"), "[t.a]\nx = 1\n\n[t]\nb = { x = 2 }\n");
  EXPECT_EQ(set("# About\n[t]\n", {"a"}, "1"), "# About\na = 1\n[t]\n");
}

TEST(Patch, PutsANewTableAheadOfTheLaunches) {
  EXPECT_EQ(set("a = [\n1]\n\n# Go\n[[launch]]\n", {"vars", "n"}, "1"),
            "a = [\n1]\n\n[vars]\nn = 1\n\n# Go\n[[launch]]\n");
}

TEST(Patch, AppendsToLists) {
  EXPECT_EQ(set("a = []", {"a", 0}, "1"), "a = [1]");
  EXPECT_EQ(set("a = [1,]", {"a", 1}, "2"), "a = [1, 2,]");
  EXPECT_EQ(set("a = [\n  1 # one\n]", {"a", 1}, "2"), "a = [\n  1, # one\n  2\n]");
  EXPECT_EQ(set("", {"a", 0}, "1"), "a = [1]\n");
  EXPECT_THROW(set("a = [1]", {"a", 2}, "3"), Error);
}

TEST(Patch, FindsTablesInsideRepeatedTables) {
  const std::string text = "[[l]]\n[l.args]\nx = 1\n[[l]]\n[l.args]\nx = 2\n";
  EXPECT_EQ(set(text, {"l", 1, "args", "x"}, "3"),
            "[[l]]\n[l.args]\nx = 1\n[[l]]\n[l.args]\nx = 3\n");
  EXPECT_EQ(set(text, {"l", 0, "args"}, "[1]"), "[[l]]\nargs = [1]\n[[l]]\n[l.args]\nx = 2\n");
  EXPECT_EQ(remove(text, {"l", 0}), "[[l]]\n[l.args]\nx = 2\n");
}

TEST(Patch, RemovesMembersWithTheirCommas) {
  EXPECT_EQ(remove("a = [1, 2, 3]", {"a", 0}), "a = [2, 3]");
  EXPECT_EQ(remove("a = [1, 2, 3]", {"a", 2}), "a = [1, 2]");
  EXPECT_EQ(remove("a = [\n  1, # one\n  2,\n]", {"a", 1}), "a = [\n  1, # one\n]");
  EXPECT_EQ(remove("t = { a = 1, b = 2 }", {"t", "b"}), "t = { a = 1 }");
  EXPECT_EQ(remove("t = { u.a = 1, b = 2, u.c = 3 }", {"t", "u"}), "t = { b = 2 }");
  EXPECT_EQ(remove("a = 1", {"b"}), "a = 1");
}

TEST(Patch, RemovesTablesAndKeepsComments) {
  EXPECT_EQ(remove("a = 1\n\n[[c]]\nx = 1\n\n[[c]]\nx = 2\n", {"c", 0}), "a = 1\n\n[[c]]\nx = 2\n");
  EXPECT_EQ(remove("a = 1\n\n[[c]]\nx = 1\n", {"c", 0}), "a = 1\n");
  EXPECT_EQ(remove("# one\n[t] # two\nx = 1 # three\n", {"t"}), "# one\n# two\n# three\n");
}

TEST(Patch, AppendsTablesAfterTheirLikes) {
  EXPECT_EQ(append_table("[[l]]\na = 1\n\n[[c]]\n", "l", {{"a", "2"}}),
            "[[l]]\na = 1\n\n[[l]]\na = 2\n\n[[c]]\n");
  EXPECT_EQ(append_table("l = [{ a = 1 }]", "l", {{"a", "2"}}), "l = [{ a = 1 }, { a = 2 }]");
  EXPECT_EQ(append_table("a = 1\r\nb = 2", "c", {{"x", "1"}}),
            "a = 1\r\nb = 2\r\n\r\n[[c]]\r\nx = 1\r\n");
}

TEST(Patch, RefusesTextThatIsNotToml) {
  EXPECT_THROW(set("a = [", {"a"}, "1"), Error);
  EXPECT_THROW(set("a = 1", {"a"}, "two"), Error);
}

TEST(Patch, TypedTextStaysText) {
  for (const char* typed : {"a\"b\\c", "1 # x", "x\n[t]", "\x01\t\x7F", "µ", "", "010",
                            "2020-01-01", "1.", "18446744073709551615"}) {
    EXPECT_EQ(parse_toml("a = " + scalar_of(typed), "").find("a")->string, typed);
  }
  for (const char* typed : {"0.10", "-4", "1e-3", "0xFF", "true"}) {
    EXPECT_EQ(scalar_of(typed), typed);
  }
}

void collect_leaves(const Node& node, const Path& path, std::vector<Path>& leaves) {
  if (node.children.empty()) {
    leaves.push_back(path);
  }
  for (int index = 0; const Node& child : node.children) {
    collect_leaves(child, path / (node.kind == Node::Kind::list ? Step(index++) : child.key),
                   leaves);
  }
}

TEST(Patch, EveryValueOfAnAwkwardFileCanBeSetAndRemoved) {
  const std::string text =
      "# 1\r\nv.n = 1 # 2\r\nv.m = 2\r\n[b.x]\r\ns = [ # 3\r\n 3 , # 4\r\n [4,5] # 5\r\n , 6 ]\r\n"
      "[[l]]\r\nk = {a.b=7,c=[{d=8}],a.e=9}\r\n[l.g]\r\nz = 10\r\n[b.y]\r\nt = 11\r\n[[l]]\r\nk = "
      "12";
  const Node root = parse_toml(text, "");
  std::vector<Path> leaves;
  collect_leaves(root, {}, leaves);
  ASSERT_EQ(leaves.size(), 12);
  for (const Path& path : leaves) {
    const Node changed = parse_toml(set(text, path, "99"), "");
    for (const Path& other : leaves) {
      EXPECT_EQ(find(changed, other)->integer, other == path ? 99 : find(root, other)->integer);
    }
    const std::string removed = remove(text, path);
    EXPECT_LT(removed.size(), text.size());
    EXPECT_EQ(std::ranges::count(removed, '#'), 5);
    EXPECT_EQ(std::ranges::count(removed, '\r'), std::ranges::count(removed, '\n'));
    if (!path.back().is_index()) {
      EXPECT_EQ(find(parse_toml(removed, ""), path), nullptr);
      EXPECT_EQ(find(parse_toml(set(removed, path, "99"), ""), path)->integer, 99);
    }
  }
}

}  // namespace
}  // namespace kernelpad::patch
