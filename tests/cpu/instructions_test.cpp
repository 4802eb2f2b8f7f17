#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include <fmt/format.h>

#include "cpu/rig.h"

namespace kernelpad::cpu {
namespace {

// Operands 1 to 3 arrive in %h1, %r1, %d1, %p1 and so on, each in every width. The result is
// whichever of %h0, %r0, %d0 and %p0 the code writes.
struct Case {
  std::string code;
  std::array<uint64_t, 3> operands;
  uint64_t expected;
};

constexpr uint64_t f(float value) {
  return std::bit_cast<uint32_t>(value);
}
constexpr uint64_t d(double value) {
  return std::bit_cast<uint64_t>(value);
}
constexpr uint64_t minus(uint64_t value) {
  return -value;
}

constexpr uint64_t nan32 = 0x7FFFFFFF;
constexpr uint64_t ones32 = 0xFFFFFFFF;
constexpr uint64_t ones64 = UINT64_MAX;
constexpr uint64_t top64 = uint64_t{1} << 63;

// clang-format off
const std::vector<Case> cases = {
    {"add.s32 %r0, %r1, %r2;", {ones32, 2}, 1},
    {"add.sat.s32 %r0, %r1, %r2;", {0x7FFFFFFF, 1}, 0x7FFFFFFF},
    {"sub.u16 %h0, %h1, %h2;", {1, 2}, 0xFFFF},
    {"sub.sat.s32 %r0, %r1, %r2;", {0x80000000, 1}, 0x80000000},
    {"add.cc.u32 %r4, %r1, %r2; addc.cc.u32 %r4, %r1, 0; addc.u32 %r0, %r3, 0;", {ones32, 1, 5}, 6},
    {"sub.cc.u64 %d4, %d1, %d2; subc.u64 %d0, %d3, 1;", {0, 1, 5}, 3},
    {"sub.cc.u32 %r4, %r1, %r2; addc.u32 %r0, 0, 0;", {2, 2}, 1},
    {"mad.lo.cc.u32 %r4, %r1, %r2, %r3; madc.hi.u32 %r0, %r1, %r2, 0;", {ones32, 2, 2}, 2},
    {"mul.lo.u16 %h0, %h1, %h2;", {0xFFFF, 0xFFFF}, 1},
    {"mul.hi.s32 %r0, %r1, %r2;", {ones32, 2}, ones32},
    {"mul.hi.u64 %d0, %d1, %d2;", {ones64, ones64}, ones64 - 1},
    {"mul.wide.s16 %r0, %h1, %h2;", {0xFFFF, 3}, ones32 - 2},
    {"mad.wide.u32 %d0, %r1, %r2, %d3;", {ones32, 2, 3}, 0x200000001},
    {"mad.lo.s64 %d0, %d1, %d2, %d3;", {minus(2), 3, 7}, 1},
    {"mad.hi.sat.s32 %r0, %r1, %r2, %r3;", {1 << 30, 8, 0x7FFFFFFF}, 0x7FFFFFFF},
    {"mul24.lo.s32 %r0, %r1, %r2;", {0x00FFFFFF, 2}, ones32 - 1},
    {"mad24.hi.u32 %r0, %r1, %r2, %r3;", {0xFF800000, 4, 1}, 0x201},
    {"div.s32 %r0, %r1, %r2;", {0x80000000, ones32}, 0x80000000},
    {"div.u32 %r0, %r1, %r2;", {ones32 - 1, ones32}, 0},
    {"rem.s64 %d0, %d1, %d2;", {top64, ones64}, 0},
    {"div.u64 %d0, %d1, %d2;", {7, 0}, ones64},
    {"rem.s16 %h0, %h1, %h2;", {minus(7), 2}, 0xFFFF},
    {"min.s32 %r0, %r1, %r2;", {ones32, 1}, ones32},
    {"max.u64 %d0, %d1, %d2;", {top64, 1}, top64},
    {"min.relu.s32 %r0, %r1, %r2;", {ones32, 1}, 0},
    {"abs.s16 %h4, %h1; neg.s16 %h0, %h4;", {minus(3)}, 0xFFFD},
    {"sad.s32 %r0, %r1, %r2, %r3;", {ones32, 2, 10}, 13},
    {"dp4a.s32.u32 %r0, %r1, %r2, %r3;", {0x010000FF, 0xFF000002, 1}, 254},
    {"dp2a.hi.u32.s32 %r0, %r1, %r2, %r3;", {0x00020001, 0x03FF0000, 0}, 5},

    {"and.b32 %r4, %r1, %r2; or.b32 %r5, %r4, 16; xor.b32 %r6, %r5, %r3; not.b32 %r0, %r6;", {6, 3, 1}, ones32 - 19},
    {"not.pred %p4, %p1; xor.pred %p0, %p4, !%p2;", {0, 1}, 1},
    {"cnot.b64 %d0, %d1;", {0}, 1},
    {"lop3.b32 %r0, %r1, %r2, %r3, 0x1A;", {0xF0, 0xCC, 0xAA}, 0x1A},
    {"shl.b32 %r0, %r1, %r2;", {1, 32}, 0},
    {"shr.s64 %d0, %d1, %r2;", {top64, 200}, ones64},
    {"shr.u16 %h0, %h1, %r2;", {0x8000, 15}, 1},
    {"shf.l.wrap.b32 %r0, %r1, %r2, %r3;", {0x80000000, 1, 33}, 3},
    {"shf.r.clamp.b32 %r0, %r1, %r2, %r3;", {1, 2, 33}, 2},
    {"popc.b64 %r0, %d1;", {ones64}, 64},
    {"clz.b32 %r0, %r1;", {0}, 32},
    {"brev.b32 %r0, %r1;", {0x13}, 0xC8000000},
    {"bfind.s32 %r0, %r1;", {ones32 - 4}, 2},
    {"bfind.shiftamt.u64 %r0, %d1;", {2}, 62},
    {"fns.b32 %r0, %r1, %r2, %r3;", {0xAAAAAAAA, 2, ones32}, 1},
    {"bfe.s32 %r0, %r1, %r2, %r3;", {0xF80, 4, 8}, ones32 - 7},
    {"bfe.u64 %d0, %d1, %r2, %r3;", {top64, 62, 9}, 2},
    {"bfi.b32 %r0, %r1, %r2, %r3, 8;", {0xFFF, 1, 28}, 0xF0000001},
    {"szext.clamp.s32 %r0, %r1, %r2;", {0x1C, 4}, ones32 - 3},
    {"bmsk.wrap.b32 %r0, %r1, %r2;", {33, 2}, 6},
    {"prmt.b32 %r0, %r1, %r2, %r3;", {0x33221180, 0x77665544, 0x7814}, 0x77FF1144},
    {"prmt.b32.b4e %r0, %r1, %r2, %r3;", {0x33221100, 0x77665544, 1}, 0x66770011},
    {"mov.v2.b32 {%r1, %r2}, {%r2, %r1}; sub.u32 %r0, %r1, %r2;", {1, 5}, 4},
    {"mov.b64 {%h4, _, %h5, %h6}, %d1; mov.b32 %r0, {%h6, %h4};", {0x0004000300020001}, 0x00010004},

    {"add.f32 %r0, %r1, %r2;", {f(INFINITY), f(-INFINITY)}, nan32},
    {"add.rp.f32 %r0, %r1, %r2;", {f(1), f(1e-20F)}, f(1) + 1},
    {"sub.rm.f64 %d0, %d1, %d2;", {d(1), d(1)}, d(-0.0)},
    {"mul.ftz.f32 %r0, %r1, %r2;", {f(-1e-30F), f(1e-10F)}, f(-0.0F)},
    {"mul.rz.f32 %r0, %r1, %r2;", {f(3e38F), f(2)}, 0x7F7FFFFF},
    {"add.sat.f32 %r0, %r1, %r2;", {nan32, f(1)}, 0},
    {"fma.rn.f32 %r0, %r1, %r2, %r3;", {f(1) + 1, f(1) + 1, f(-1) + 2}, f(0x1p-46F)},
    {"fma.rm.f64 %d0, %d1, %d2, %d3;", {d(1e-200), d(-1e-100), d(1)}, d(1) - 1},
    {"div.rz.f32 %r0, %r1, %r2;", {f(1), f(3)}, 0x3EAAAAAA},
    {"div.approx.f32 %r0, %r1, %r2;", {f(1e38F), f(2e38F)}, 0},
    {"rcp.rn.f64 %d0, %d1;", {d(-0.0)}, d(-INFINITY)},
    {"sqrt.rp.f32 %r0, %r1;", {f(2)}, 0x3FB504F4},
    {"rsqrt.approx.ftz.f32 %r0, %r1;", {1}, f(INFINITY)},
    {"ex2.approx.f32 %r4, %r1; lg2.approx.f32 %r0, %r4;", {f(3)}, f(3)},
    {"sin.approx.f32 %r4, %r1; tanh.approx.f32 %r5, %r4; cos.approx.f32 %r0, %r5;", {0}, f(1)},
    {"min.f32 %r0, %r1, %r2;", {f(0), f(-0.0F)}, f(-0.0F)},
    {"max.f64 %d0, %d1, %d2;", {d(NAN), d(-2)}, d(-2)},
    {"max.NaN.f32 %r0, %r1, %r2;", {f(1), f(NAN)}, nan32},
    {"abs.f32 %r4, %r1; neg.f32 %r5, %r2; copysign.f32 %r0, %r5, %r4;", {f(-2), f(1)}, f(-2)},
    {"testp.subnormal.f64 %p0, %d1;", {1}, 1},
    {"testp.finite.f32 %p0, %r1;", {nan32}, 0},

    {"add.f16 %h0, %h1, %h2;", {0x7BFF, 0x4C00}, 0x7C00},
    {"mul.f16x2 %r0, %r1, %r2;", {0x00033C00, 0x3800C000}, 0x0002C000},
    {"add.ftz.f16 %h0, %h1, %h2;", {0x03FF, 0x0400}, 0x0400},
    {"fma.rn.relu.f16 %h0, %h1, %h2, %h3;", {0xBC00, 0x4000, 0x3C00}, 0},
    {"fma.rn.bf16 %h0, %h1, %h2, %h3;", {0x3FC0, 0x3F81, 0x8080}, 0x3FC1},
    {"min.bf16x2 %r0, %r1, %r2;", {0x7FC03F80, 0x4000BF80}, 0x4000BF80},

    {"cvt.s64.s8 %d0, %r1;", {0x180}, minus(128)},
    {"cvt.s8.u32 %r0, %r1;", {0x180}, 0xFFFFFF80},
    {"cvt.sat.u8.s32 %h0, %r1;", {300}, 255},
    {"cvt.sat.s32.u64 %r0, %d1;", {top64}, 0x7FFFFFFF},
    {"cvt.rni.s32.f32 %r0, %r1;", {f(2.5F)}, 2},
    {"cvt.rmi.s16.f64 %h0, %d1;", {d(-1e9)}, 0x8000},
    {"cvt.rzi.u32.f32 %r0, %r1;", {f(5e9F)}, ones32},
    {"cvt.rzi.s32.f32 %r0, %r1;", {nan32}, 0},
    {"cvt.rpi.u64.f64 %d0, %d1;", {d(1e19)}, 10000000000000000000U},
    {"cvt.rzi.s64.f64 %d0, %d1;", {d(NAN)}, top64},
    {"cvt.rz.f32.u32 %r0, %r1;", {ones32}, 0x4F7FFFFF},
    {"cvt.rm.f64.u64 %d0, %d1;", {0}, 0},
    {"cvt.rp.f32.s64 %r0, %d1;", {(1 << 24) + 1}, f(0x1p24F) + 1},
    {"cvt.rm.f32.u64 %r0, %d1;", {ones64}, 0x5F7FFFFF},
    {"cvt.rpi.f32.f32 %r0, %r1;", {f(-0.5F)}, f(-0.0F)},
    {"cvt.rz.f32.f64 %r0, %d1;", {d(0.1)}, 0x3DCCCCCC},
    {"cvt.ftz.f64.f32 %d0, %r1;", {1}, 0},
    {"cvt.f32.f16 %r0, %h1;", {0x8001}, f(-0x1p-24F)},
    {"cvt.rn.f16.f32 %h0, %r1;", {f(0x1.8p-24F)}, 2},
    {"cvt.rz.f16.f32 %h0, %r1;", {f(-1e9F)}, 0xFBFF},
    {"cvt.rm.f16.f32 %h0, %r1;", {f(-1e-30F)}, 0x8001},
    {"cvt.rn.f16.f64 %h0, %d1;", {d(1 + 0x1p-11) + 1}, 0x3C01},
    {"cvt.rn.bf16.f32 %h0, %r1;", {f(NAN)}, 0x7FFF},
    {"cvt.rn.bf16.u64 %h0, %d1;", {top64 + (top64 >> 8) + 1}, 0x5F01},
    {"cvt.rn.bf16x2.f32 %r0, %r1, %r2;", {f(1), f(-2)}, 0x3F80C000},

    {"setp.lt.s32 %p0, %r1, %r2;", {ones32, 0}, 1},
    {"setp.hs.u64 %p0, %d1, %d2;", {top64, 1}, 1},
    {"setp.ne.f32 %p0, %r1, %r2;", {nan32, 0}, 0},
    {"setp.ltu.f64 %p0, %d1, %d2;", {d(NAN), 0}, 1},
    {"setp.geu.f32 %p0, %r1, %r2;", {f(1), f(2)}, 0},
    {"setp.eq.ftz.f32 %p0, %r1, %r2;", {1, 0}, 1},
    {"setp.gt.and.s16 %p4|%p0, %h1, %h2, !%p3;", {1, 2, 0}, 1},
    {"setp.nan.xor.f16 %p0, %h1, %h2, %p3;", {0x7E00, 0, 1}, 0},
    {"set.le.f32.s32 %r0, %r1, %r2;", {1, 1}, f(1)},
    {"set.gt.f16x2.f16x2 %r0, %r1, %r2;", {0x40000000, 0x3C003C00}, 0x3C000000},
    {"selp.b64 %d0, %d1, 7, %p2;", {3, 0}, 7},
    {"slct.b32.f32 %r0, %r1, %r2, %r3;", {1, 2, f(-0.0F)}, 1},
    {"mov.b32 %r0, 1; @%p1 add.s32 %r0, %r0, 2; @!%p1 add.s32 %r0, %r0, 4;", {0}, 5},
    {"and.b32 %r4, %r1, 1; t: .branchtargets a, b; brx.idx %r4, t; a: mov.b32 %r0, 5; b: add.s32 %r0, %r0, 1;", {0}, 6},

    {"st.b32 [%d7], %r1; atom.inc.u32 %r4, [%d7], %r2; ld.b32 %r0, [%d7];", {5, 5}, 0},
    {"st.b32 [%d7], %r1; red.dec.u32 [%d7], %r2; ld.b32 %r0, [%d7];", {0, 5}, 5},
    {"st.b16 [%d7], %h1; atom.cas.b16 %h4, [%d7], %h2, %h3; ld.s8 %r0, [%d7+1];", {1, 1, 0x8000}, 0xFFFFFF80},
    {"st.b64 [%d7], %d1; red.min.s64 [%d7], %d2; atom.exch.b64 %d0, [%d7], 0;", {1, top64}, top64},
    {"st.b32 [%d7], %r1; red.global.add.f32 [%d7], %r2; ld.b32 %r0, [%d7];", {1, 1}, 0},
    {"st.b32 [%d7], %r1; red.add.noftz.bf16x2 [%d7], %r2; ld.b32 %r0, [%d7];", {0x3F804000, 0x3F80C000}, 0x40000000},
};
// clang-format on

// Each thread has a record of three operands and the result.
using Record = std::array<uint64_t, 4>;

std::string kernel_around(const std::string& code) {
  std::string body =
      "mov.u32 %r7, %tid.x; mov.u32 %r6, %ctaid.x; mad.lo.u32 %r7, %r6, %ntid.x, %r7;"
      "mad.wide.u32 %d7, %r7, 32, %out; mov.b16 %h0, 0; mov.b32 %r0, 0; mov.b64 %d0, 0; mov.pred "
      "%p0, 0;";
  for (int operand = 1; operand <= 3; ++operand) {
    body += fmt::format(
        "ld.b64 %d{0}, [%d7+{1}]; ld.b32 %r{0}, [%d7+{1}]; ld.b16 %h{0}, [%d7+{1}]; setp.ne.b16 "
        "%p{0}, %h{0}, 0;",
        operand, 8 * operand - 8);
  }
  return ptx_kernel(body + code +
                    "cvt.u64.u16 %d4, %h0; cvt.u64.u32 %d5, %r0; selp.b64 %d6, 1, %d0, %p0;"
                    "or.b64 %d6, %d6, %d4; or.b64 %d6, %d6, %d5; st.b64 [%d7+24], %d6;");
}

std::vector<uint64_t> results(Rig& rig, const std::vector<Record>& records, unsigned block) {
  const auto buffer = rig.buffer("records", records);
  rig.run("k", {{static_cast<unsigned>(records.size()) / block}, {block}}, buffer);
  const std::vector<Record> after = buffer.values();
  return table(after.size(), [&](int thread) { return after[thread][3]; });
}

TEST(Instructions, GiveTheAnswersOfTheManual) {
  for (const InstructionSet set : instruction_sets()) {
    for (const auto& [code, operands, expected] : cases) {
      Rig rig(kernel_around(code), {.threads = 1, .instruction_set = set});
      for (const unsigned block : {1, 20}) {
        const std::vector records(block, Record{operands[0], operands[1], operands[2]});
        EXPECT_EQ(results(rig, records, block).back(), expected) << code;
      }
    }
  }
}

// Which NaN a double-precision operation passes on depends on the order of x86's operands.
std::vector<uint64_t> with_one_nan(std::vector<uint64_t> values, const std::string& code) {
  std::ranges::replace_if(
      values,
      [&](uint64_t bits) {
        return code.find(".f64 %d0") != code.npos && std::isnan(std::bit_cast<double>(bits));
      },
      ones64);
  return values;
}

TEST(Instructions, AgreeOnEveryWidthAndInstructionSet) {
  const std::vector<uint64_t> edges = {
      0,      1,     31,      32,       64,         0x7C00,      0x8000,  nan32,     ones32,
      ones64, top64, f(0.5F), f(-0.0F), f(0x1p31F), f(INFINITY), d(-2.5), d(0x1p63), d(INFINITY)};
  std::mt19937_64 random(
      edges.size());  // NOLINT(bugprone-random-generator-seed): the same on every run
  const auto operand = [&] {
    return random() % 2 == 0 ? edges[random() % edges.size()] : random() >> random() % 3 * 28;
  };
  const auto records = table(900, [&](int) { return Record{operand(), operand(), operand()}; });
  for (const Case& each : cases) {
    Rig scalar(kernel_around(each.code),
               {.threads = 1, .instruction_set = InstructionSet::baseline});
    const auto expected = with_one_nan(results(scalar, records, 1), each.code);
    for (const InstructionSet set : instruction_sets()) {
      Rig rig(kernel_around(each.code), {.threads = 1, .instruction_set = set});
      EXPECT_TRUE(with_one_nan(results(rig, records, 300), each.code) == expected) << each.code;
    }
  }
}

TEST(Instructions, KeepEveryHalfThroughAFloat) {
  Rig rig(kernel_around("cvt.f32.f16 %r4, %h1; cvt.rn.f16.f32 %h0, %r4;"));
  const auto got = results(rig, table(65536, [](uint64_t bits) { return Record{bits}; }), 256);
  EXPECT_TRUE(got ==
              table(65536, [](uint64_t bits) { return (bits & 0x7FFF) > 0x7C00 ? 0x7FFF : bits; }));
}

// Operands made from thread indices take the affine paths, and loaded ones do not.
TEST(Instructions, AgreeOnAffineAndVaryingOperands) {
  const std::string code =
      "mul.wide.s32 %d4, %r1, 3; cvt.u64.u32 %d5, %r2; shl.b64 %d5, %d5, 33; cvt.u16.u32 %h4, %r1; "
      "cvt.s64.s16 %d6, %h4;"
      "sub.s64 %d4, %d4, %d5; mad.lo.s64 %d4, %d6, 5, %d4; setp.le.s32 %p4, %r1, %r2; setp.lt.u32 "
      "%p5, %r1, %r2; setp.eq.b32 %p6, %r1, 7;"
      "@%p4 add.s64 %d4, %d4, 1; @%p5 add.s64 %d4, %d4, 2; @%p6 not.b64 %d4, %d4; mov.b64 %d0, "
      "%d4;";
  Rig varying(kernel_around(code));
  for (const uint32_t base : {0U, 100U, 0x7FFFFFF0U, 0x80000010U, 0xFFFFFFF0U}) {
    for (const uint32_t step : {1U, -1U, 0x1000U, 0x80000000U}) {
      Rig affine(kernel_around(
          fmt::format("mad.lo.u32 %r1, %r7, {}, {}; add.u32 %r2, %r7, 20; {}", step, base, code)));
      const auto records =
          table(64, [&](uint32_t thread) { return Record{base + step * thread, thread + 20}; });
      EXPECT_EQ(results(affine, records, 64), results(varying, records, 64)) << base << " " << step;
    }
  }
}

}  // namespace
}  // namespace kernelpad::cpu
