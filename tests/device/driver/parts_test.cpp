#include <cuda.h>
#include <gmock/gmock.h>

#include "device/cuda/canary.h"
#include "device/cuda/faults.h"
#include "device/cuda/printf_meter.h"

namespace kernelpad::cuda {
namespace {

template <typename Value>
std::vector<Value> painted(uint32_t serial) {
  std::vector<Value> values(1024);
  Canary(serial).paint(std::as_writable_bytes(std::span(values)), 0);
  return values;
}

TEST(Canary, IsNanInEveryFloatingType) {
  for (uint32_t serial = 0; serial < 16; ++serial) {
    EXPECT_THAT(painted<float>(serial), testing::Each(testing::IsNan()));
    EXPECT_THAT(painted<double>(serial), testing::Each(testing::IsNan()));
    for (const uint16_t bits : painted<uint16_t>(serial)) {
      ASSERT_GT(bits & 0x7fff, 0x7f80) << "bfloat16, and so half too";
      ASSERT_NE(bits, 0x7fff) << "what arithmetic on a NaN gives";
    }
  }
}

TEST(Canary, DiffersFromThoseOfNearbyBuffers) {
  const std::vector<uint16_t> own = painted<uint16_t>(7);
  for (uint32_t serial = 8; serial < 7 + 16; ++serial) {
    EXPECT_THAT(painted<uint16_t>(serial), testing::Pointwise(testing::Ne(), own));
  }
}

TEST(Canary, FindsEachDamagedByteFromAnyAddress) {
  const Canary canary(3);
  std::vector<std::byte> bytes(5000);
  canary.paint(bytes, 1001);
  EXPECT_THAT(canary.damage(std::span(bytes).subspan(7), 1008), testing::IsEmpty());
  for (const size_t offset : {0, 3, 4999}) {
    bytes[offset] ^= std::byte{1};
  }
  EXPECT_THAT(canary.damage(bytes, 1001), testing::ElementsAre(0, 3, 4999));
}

TEST(Faults, TheLowestThreadSpeaksForItsLine) {
  const Finding finding =
      explain_fault(
          CUDA_ERROR_ASSERT,
          "a warning of the driver's\n"
          "/a:b/k.cu:7: void n::f(T) [with T = int]: block: [0,1,0], thread: [0,0,0] Assertion `x` "
          "failed.\n"
          "/a:b/k.cu:9: void n::g(): block: [5,0,0], thread: [0,0,0] Assertion `y` failed.\n"
          "/a:b/k.cu:7: void n::f(T) [with T = int]: block: [2,0,0], thread: [9,1,0] Assertion `c "
          "== '`'` failed.\n"
          "/a:b/k.cu:7: void n::f(T) [with T = int]: block: [0,")
          .value();
  EXPECT_EQ(finding.where, (Location{"/a:b/k.cu", 7}));
  EXPECT_EQ(finding.count, 2);
  EXPECT_EQ(finding.message, "thread (9,1,0) of block (2,0,0) fails the assertion `c == '`'`");
}

TEST(Faults, AnAssertionNeedsNoText) {
  EXPECT_EQ(explain_fault(CUDA_ERROR_ASSERT, "").value().kind, FindingKind::assert);
  EXPECT_FALSE(explain_fault(CUDA_ERROR_ECC_UNCORRECTABLE, ""));
}

TEST(PrintfMeter, RedirectsOnlyVprintfItself) {
  EXPECT_THAT(
      with_printf_meter(".extern .func other();\n"
                        ".extern .func (.param .b32 r) vprintf(.param .b64 vprintf_0);\n"
                        ".file 1 \"/x/vprintf.cu\"\n"
                        "call (r), vprintf, (a); call my_vprintf;"),
      testing::StartsWith(".extern .func other();\n"
                          " .func (.param .b32 r) kernelpad_printf(.param .b64 vprintf_0);\n"
                          ".file 1 \"/x/vprintf.cu\"\n"
                          "call (r), kernelpad_printf, (a); call my_vprintf;"));
}

}  // namespace
}  // namespace kernelpad::cuda
