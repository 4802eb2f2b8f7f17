#include "cpu/rig.h"

namespace kernelpad::cpu {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

const std::string poke = R"(KERNEL k(float* y, long long shift) {
  y[blockIdx.x * blockDim.x + threadIdx.x + shift] = 1;
})";

TEST_P(EachBuild, NamesTheLineThreadAndElementOfAnOverrun) {
  Rig rig = rig_for(poke);
  const Finding finding = rig.fault("k", {{4}, {256}}, rig.zeros<float>("y", 1000), int64_t{0});
  EXPECT_EQ(finding.message,
            "thread (232,0,0) of block (3,0,0) writes y[1000], but y has 1,000 elements");
  EXPECT_EQ(finding.kind, FindingKind::out_of_bounds);
  EXPECT_EQ(finding.where.file, "/test/kernel.cu");
  EXPECT_EQ(finding.where.line, 2);
  EXPECT_EQ(finding.thread, (Dim3{232, 0, 0}));
  EXPECT_EQ(finding.buffer, "y");
  EXPECT_EQ(finding.count, 24);
}

TEST(Faults, NameTheBufferFromFarOutsideIt) {
  Rig rig(compiled(poke));
  const auto before = rig.zeros<float>("x", 8);
  const auto y = rig.zeros<float>("y", 8);
  const auto after = rig.zeros<float>("z", 8);
  for (const int64_t index : {int64_t{-1}, int64_t{8}, int64_t{INT32_MIN}, int64_t{UINT32_MAX}}) {
    const Finding finding = rig.fault("k", {}, y, index);
    EXPECT_EQ(finding.buffer, "y");
    EXPECT_EQ(finding.index, index);
  }
  EXPECT_THAT(rig.fault("k", {}, Address{0}, int64_t{1}).message,
              EndsWith("null pointer, at address 0x4"));
  EXPECT_THAT(rig.fault("k", {}, y, int64_t{1} << 55).message, EndsWith("which is in no buffer"));
  EXPECT_EQ(rig.fault("k", {{1}, {2}}, y.address() + 2, int64_t{0}).kind, FindingKind::misaligned);
  const Address freed = rig.zeros<float>("gone", 8).address();
  EXPECT_EQ(rig.fault("k", {}, freed, int64_t{0}).kind, FindingKind::out_of_bounds);
}

TEST(Faults, AreTheSameOnAnyNumberOfThreads) {
  const std::string ptx = compiled(poke);
  for (const unsigned threads : {1, 2, 5}) {
    Rig rig(ptx, {.threads = threads});
    const Finding finding =
        rig.fault("k", {{20000}, {512}}, rig.zeros<float>("y", 3000000), int64_t{0});
    EXPECT_EQ(finding.index, 3000000);
    EXPECT_EQ(finding.count, 320 + 16384);
  }
}

TEST_P(EachBuild, CatchesStraysInSharedLocalAndConstantMemory) {
  Rig rig = rig_for(R"(__constant__ int fixed[4];
    KERNEL k(int* out, int which, int index) {
      __shared__ int first[32], second[32];
      extern __shared__ int rest[];
      int own[5] = {1, 2, 3};
      second[out[0]] = own[out[0]]++;
      if (which == 0) first[threadIdx.x + index] = 1;
      if (which == 1) rest[threadIdx.x * threadIdx.x + index] = 1;
      __syncthreads();
      out[1] = first[1] + second[1] + own[which == 2 ? index : 0] + fixed[which == 3 ? index : 0];
    })");
  const auto out = rig.zeros<int>("out", 2);
  const auto message = [&](int which, int index) {
    return rig.fault("k", {{1}, {32}, 400}, out, which, index).message;
  };
  EXPECT_EQ(message(0, 1),
            "thread (31,0,0) of block (0,0,0) writes first[32], but the shared array first has 32 "
            "elements");
  EXPECT_THAT(message(0, -1), HasSubstr("writes first[-1]"));
  EXPECT_THAT(message(1, 0),
              EndsWith("rest[100], but the dynamic shared array rest has 100 elements"));
  EXPECT_THAT(message(2, 1000), HasSubstr("local arrays"));
  EXPECT_THAT(message(2, -1000), HasSubstr("local arrays"));
  EXPECT_THAT(message(3, 4), EndsWith("reads fixed[4], but fixed has 4 elements"));
}

TEST_P(EachBuild, BlamesTheUsersLineForAFaultInALibrary) {
  Rig rig = rig_for(R"(#include <cuda_fp16.h>
    __device__ void bump(half* at) {
      atomicAdd(at, half(1));
    }
    KERNEL k(half* counts) { bump(counts + 2); }
    KERNEL direct(int* counts) {
      atomicAdd(counts + 1, 1);
    })");
  const auto counts = rig.zeros<uint16_t>("counts", 2);
  for (const auto& [kernel, line] : {std::pair("k", 3), std::pair("direct", 7)}) {
    const Finding finding = rig.fault(kernel, {}, counts);
    EXPECT_EQ(finding.where.file, "/test/kernel.cu");
    EXPECT_EQ(finding.where.line, line);
    EXPECT_THAT(finding.message, HasSubstr("atomically updates counts[2]"));
  }
}

TEST_P(EachBuild, ReportsAnAssertionAndKeepsTheOutput) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    if (threadIdx.x == 0) printf("before\n");
    assert(threadIdx.x < 5);
    *out = 1;
  })");
  const Finding finding = rig.fault("k", {{1}, {300}}, rig.zeros<int>("out", 1));
  EXPECT_EQ(finding.kind, FindingKind::assert);
  EXPECT_EQ(finding.where, (Location{"/test/kernel.cu", 3}));
  EXPECT_EQ(finding.message, "thread (5,0,0) of block (0,0,0) fails assert(threadIdx.x < 5)");
  EXPECT_EQ(finding.count, 295);
  EXPECT_EQ(rig.device->take_output().text, "before\n");
  EXPECT_THAT(rig.result("k", {}, 1), ElementsAre(1));
}

TEST_P(EachBuild, StopsEndlessRecursion) {
  Rig rig = rig_for(
      R"(__device__ __noinline__ int down(int n) { return n == 0 ? 1 : down(n - 1) * n % 7; }
    KERNEL k(int* out, int n) { *out = down(n - threadIdx.x); })");
  const auto out = rig.zeros<int>("out", 1);
  rig.run("k", {{1}, {4}}, out, 150);
  const Finding finding = rig.fault("k", {{1}, {4}}, out, 2);
  EXPECT_EQ(finding.kind, FindingKind::stack_overflow);
  EXPECT_EQ(finding.thread, (Dim3{3, 0, 0}));
  EXPECT_EQ(finding.where.line, 1);
}

TEST_P(EachBuild, ReportsADeadlockWithBothLines) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    if (threadIdx.x < 16)
      *out = __shfl_down_sync(~0u, *out, 1);
    __syncthreads();
  })");
  const Finding finding = rig.fault("k", {{1}, {64}}, rig.zeros<int>("out", 1));
  EXPECT_EQ(finding.kind, FindingKind::deadlock);
  EXPECT_EQ(finding.where.line, 3);
  EXPECT_EQ(finding.other_line, 4);
  EXPECT_EQ(finding.count, 16);
}

TEST(Faults, EndBlocksThatWaitForTheFaultyOne) {
  Rig rig(compiled(R"(KERNEL k(volatile int* flag) {
    if (blockIdx.x == 3 && threadIdx.x == 0) __trap();
    while (*flag == 0) {}
  })"));
  const Finding finding = rig.fault("k", {{50}, {512}}, rig.zeros<int>("flag", 1));
  EXPECT_EQ(finding.kind, FindingKind::trap);
  EXPECT_EQ(finding.block, (Dim3{3, 0, 0}));
}

TEST(Faults, NameTheLineOfPtxThatHasNoSource) {
  for (const std::string code :
       {"ld.param.u32 %r0, [out+8];", "cvta.param.u64 %d0, out; st.u32 [%d0], 1;", "bar.sync 16;",
        "ld.shared.u32 %r0, [%r1];", "ld.local.v2.u64 {%d0, %d1}, [0];",
        "p: .callprototype _ (); call %out, p;", "t: .branchtargets a; brx.idx 1, t; a:"}) {
    Rig rig(ptx_kernel(code));
    EXPECT_EQ(rig.fault("k", {{1}, {3}}, Address{0}).where, (Location{"test.ptx", 5})) << code;
  }
}

}  // namespace
}  // namespace kernelpad::cpu
