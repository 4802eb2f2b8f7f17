#include "compile/debug/dwarf.h"

#include <random>

#include "compile/debug/type_reader.h"
#include "fixture.h"

namespace kernelpad {
namespace {

using namespace testing;
using dwarf::Attribute;
using dwarf::Tag;
using DwarfTest = CompileTest;

// A unit with one typedef, whose type is the entry at `target`. The typedef itself is at 12.
std::string typedef_of(int target) {
  return R"(.section .debug_abbrev {
      .b8 1,17,1,0,0
      .b8 2,22,0,73,19,28,13,0,0
      .b8 0
    }
    .section .debug_info {
      .b32 16
      .b16 2
      .b32 .debug_abbrev
      .b8 8,1,2
      .b32 )" +
         std::to_string(target) + R"(
      .b8 0x80,127,0
    })";
}

TEST(Dwarf, ReadsValuesAndRefusesBadReferences) {
  const dwarf::Information information(typedef_of(99));
  ASSERT_THAT(information.top_level(), SizeIs(1));
  const dwarf::Entry& entry = *information.top_level()[0];
  EXPECT_EQ(entry.tag, Tag::typedef_name);
  EXPECT_EQ(static_cast<int64_t>(entry.number(Attribute::const_value)), -128);
  EXPECT_THROW(information.follow(entry, Attribute::type), Error);
}

TEST(Dwarf, ATypeThatIsItselfIsRefused) {
  const dwarf::Information information(typedef_of(12));
  EXPECT_THROW(compile::type_of(*information.top_level().at(0), information,
                                compile::TypeNames(information)),
               Error);
}

TEST_F(DwarfTest, KeepsLocalVariablesAndTheirLabels) {
  job.options = {"-G"};
  job.cubin = false;
  const dwarf::Information information(
      compiled("__global__ void k(int* x) { int table[4] = {}; *x = table[*x]; }").image.ptx);
  const auto table =
      std::ranges::find(information.entries(), "table",
                        [](const dwarf::Entry& entry) { return entry.text(Attribute::name); });
  ASSERT_NE(table, information.entries().end());
  EXPECT_EQ(table->tag, Tag::variable);
  EXPECT_THAT(table->find(Attribute::location)->label, StartsWith("__local_depot"));
}

TEST_F(DwarfTest, DamageGivesAnErrorOrSomeAnswer) {
  job.options = {"-G"};
  job.cubin = false;
  const std::string ptx = compiled(R"(enum E { a }; struct B { E e[2][2]; };
    struct S : B { const S* next; void (*f)(int); }; __global__ void k(S) {})")
                              .image.ptx;
  const std::string sections = ptx.substr(ptx.find(".section"));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  int refused = 0;
  for (int turn = 0; turn < 1000; ++turn) {
    std::string damaged = sections;
    damaged[random() % damaged.size()] = "0123456789,\n"[random() % 12];
    try {
      const dwarf::Information information(damaged);
      compile::TypeNames names(information);
      for (const dwarf::Entry& entry : information.entries()) {
        names.learn_namespaces(entry);
        compile::type_of(entry, information, names);
      }
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_THAT(refused, AllOf(Gt(100), Lt(1000)));
}

}  // namespace
}  // namespace kernelpad
