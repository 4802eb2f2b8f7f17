#include "conformance.h"

namespace kernelpad {
namespace {

using testing::HasSubstr;

const std::string store = "__global__ void k(float* y, long long i) { y[i] = 1; }";

TEST_P(Conformance, AFaultPoisonsAGpuAndKeepsWhatWasPrinted) {
  if (ran_elsewhere()) {
    return;
  }
  Kernel& wild = kernel(R"(__global__ void k(int* p) { printf("before\n"); *p = 1; })");
  EXPECT_EQ(fault_from(wild, launch_of({}, {}, Address{0})).kind, FindingKind::out_of_bounds);
  EXPECT_EQ(device->take_output().text, "before\n");
  EXPECT_EQ(device->healthy(), on_cpu());
  if (!on_cpu()) {
    EXPECT_THROW(allocate(1, {"x"}), Fault);
  }
}

TEST_P(Conformance, TheFirstElementPastAnAlignedBufferFaults) {
  if (ran_elsewhere()) {
    return;
  }
  const Address y = allocate(1024, {"y", 4}).region().address;
  EXPECT_EQ(fault_from(kernel(store), launch_of({}, {}, y, int64_t{1024})).kind,
            FindingKind::out_of_bounds);
}

TEST_P(Conformance, AFarOverrunLandsInNoOtherBuffer) {
  if (ran_elsewhere()) {
    return;
  }
  allocate(4 << 20, {"before", 4});
  const Address y = allocate(1000, {"y", 4}).region().address;
  allocate(4 << 20, {"after", 4});
  EXPECT_EQ(fault_from(kernel(store), launch_of({}, {}, y, int64_t{2'000'000})).kind,
            FindingKind::out_of_bounds);
}

TEST_P(Conformance, ReportsAMisalignedAddress) {
  if (ran_elsewhere()) {
    return;
  }
  const Address y = allocate(4, {"y", 4}).region().address;
  EXPECT_EQ(fault_from(kernel(store), launch_of({}, {}, y + 2, int64_t{0})).kind,
            FindingKind::misaligned);
}

TEST_P(Conformance, ReportsATrap) {
  if (ran_elsewhere()) {
    return;
  }
  EXPECT_EQ(fault_from(kernel("__global__ void k() { __trap(); }"), launch_of({}, {})).kind,
            FindingKind::trap);
}

TEST_P(Conformance, ReportsAStackOverflow) {
  if (ran_elsewhere()) {
    return;
  }
  Kernel& deep = load(R"(
    __device__ __noinline__ int down(int n) { volatile int kept = n; return n ? down(n + 1) + kept : 0; }
    extern "C" __global__ void k(int* p) { *p = down(*p); })")
                     .kernel("k");
  const Finding finding = fault_from(deep, launch_of({}, {}, upload<int>({1})));
  EXPECT_THAT(finding.message, HasSubstr("stack"));
  EXPECT_EQ(finding.kind, on_cpu() ? FindingKind::stack_overflow : FindingKind::out_of_bounds);
}

TEST_P(Conformance, ReportsAnAssertionApartFromPrintf) {
  if (ran_elsewhere()) {
    return;
  }
  Kernel& checked = load(R"(#include <cassert>
    extern "C" __global__ void k() {
      if (blockIdx.y == 1 && threadIdx.x == 0) { printf("checking\n"); }
      __syncthreads();
      assert(blockIdx.y != 1 || threadIdx.x < 29);
    })")
                        .kernel("k");
  const Finding finding = fault_from(checked, launch_of({1, 2}, {32}));
  EXPECT_EQ(finding.kind, FindingKind::assert);
  EXPECT_EQ(finding.where.file, "/kernels/test.cu");
  EXPECT_EQ(finding.where.line, 5);
  EXPECT_EQ(finding.block, (Dim3{0, 1, 0}));
  EXPECT_EQ(finding.thread, (Dim3{29, 0, 0}));
  EXPECT_EQ(finding.count, 3);
  EXPECT_THAT(finding.message, HasSubstr("threadIdx.x < 29"));
  EXPECT_EQ(device->take_output().text, "checking\n");
}

TEST_P(Gpu, AnyLaterCallMayMeetTheFault) {
  if (ran_elsewhere()) {
    return;
  }
  const Address y = upload<float>({0});
  device->launch(kernel(store), launch_of({}, {}, y, int64_t{-1'000'000}), nullptr);
  EXPECT_THROW(download<float>(y, 1), Fault);
  EXPECT_FALSE(device->healthy());
}

}  // namespace
}  // namespace kernelpad
