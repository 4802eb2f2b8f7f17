#include "compile/explain/explain.h"

#include <gmock/gmock.h>

#include "ptx/vocabulary.h"

namespace kernelpad::compile {
namespace {

using testing::HasSubstr;

TEST(Explain, CoversEveryOpcode) {
  for (const std::string& opcode : ptx::opcodes()) {
    EXPECT_NE(explain_ptx(opcode + ";"), "") << opcode;
  }
}

TEST(Explain, ReadsModifiersInTheLightOfTheOpcode) {
  EXPECT_EQ(explain_ptx("\tld.global.nc.v4.f32 \t{%f1, %f2, %f3, %f4}, [%rd1];"),
            "Loads from memory into a register (global memory; through the read-only cache; four "
            "at once; float)");
  EXPECT_THAT(explain_ptx("mul.lo.s32 %r1, %r2, %r3;"), HasSubstr("low half of the product"));
  EXPECT_THAT(explain_ptx("setp.lo.u32 %p1, %r2, %r3;"), HasSubstr("a < b"));
  EXPECT_THAT(explain_ptx("{ cvt.rzi.s32.f32 %r1, %f1;}"), HasSubstr("float to signed 32-bit"));
  EXPECT_THAT(explain_ptx("shfl.sync.down.b32 %r1|%p1, %r2, 1, 31, -1;"), HasSubstr("b above"));
  EXPECT_THAT(explain_ptx("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"),
              HasSubstr("16 × 8 × 16"));
  EXPECT_THAT(explain_ptx("cp.async.bulk.tensor.2d.shared::cluster.global"), HasSubstr("a tile"));
}

TEST(Explain, LooksPastLabelsGuardsAndLinkage) {
  EXPECT_EQ(explain_ptx("AGAIN: @!%p1 bra AGAIN;"), "Jumps to a label, if %p1 is false");
  EXPECT_THAT(explain_ptx(".visible .entry k("), HasSubstr("kernel"));
  for (const char* line : {"", "DONE:", "// add.f32", "@", "}", ".", "%", "nonsense.f32 %f1;"}) {
    EXPECT_EQ(explain_ptx(line, 0), "") << line;
  }
}

TEST(Explain, NamesTheSpecialRegisterUnderTheMouse) {
  constexpr std::string_view line = "mov.u32 %r1, %ctaid.x;";
  EXPECT_THAT(explain_ptx(line, line.find("ctaid")), HasSubstr("%ctaid.x — blockIdx"));
  EXPECT_THAT(explain_ptx(line, line.find("r1")), HasSubstr("Copies a value"));
  for (const char* name : {"%clock64", "%pm3_64", "%envreg31", "%reserved_smem_offset_1"}) {
    EXPECT_THAT(explain_ptx(name, 1), HasSubstr(" — ")) << name;
  }
}

}  // namespace
}  // namespace kernelpad::compile
