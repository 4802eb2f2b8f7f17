#include "cpu/rig.h"

namespace kernelpad::cpu {
namespace {

using testing::Each;
using testing::ElementsAre;

TEST_P(EachBuild, ShufflesWithinSegments) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    int i = threadIdx.x;
    out[4 * i] = __shfl_up_sync(~0u, i, 3, 8);
    out[4 * i + 1] = __shfl_down_sync(~0u, (double)i, 5);
    out[4 * i + 2] = __shfl_xor_sync(~0u, i, 9);
    out[4 * i + 3] = __shfl_sync(~0u, i, i + 1, 16);
  })");
  EXPECT_EQ(rig.result("k", {{1}, {320}}, 1280), table(1280, [](int at) {
              const int i = at / 4;
              return std::array{i % 8 >= 3 ? i - 3 : i, i % 32 < 27 ? i + 5 : i, i ^ 9,
                                i / 16 * 16 + (i + 1) % 16}[at % 4];
            }));
}

TEST_P(EachBuild, VotesMatchesAndReducesAmongTheMembers) {
  Rig rig = rig_for(R"(KERNEL k(unsigned* out) {
    int lane = threadIdx.x % 32;
    if (lane >= 24) return;
    if (lane % 2 == 0) {
      unsigned mask = __activemask();
      int alike;
      unsigned all[] = {mask, __ballot_sync(mask, lane < 8), (unsigned)__all_sync(mask, lane < 23), (unsigned)__any_sync(mask, lane == 1),
                        __match_any_sync(mask, (long long)(lane / 4) << 40), __match_all_sync(mask, 7, &alike), (unsigned)alike,
                        __reduce_add_sync(mask, 1u * lane), (unsigned)__reduce_min_sync(mask, -lane)};
      if (threadIdx.x == 36) for (int j = 0; j < 9; ++j) out[j] = all[j];
    }
    unsigned everyone = __ballot_sync(~0u, 1);
    if (threadIdx.x == 1) out[9] = everyone;
  })");
  EXPECT_THAT(rig.result("k", {{1}, {64}}, 10),
              ElementsAre(0x555555, 0x55, 1, 0, 0x50, 0x555555, 1, 132, -22, 0xFFFFFF));
}

TEST_P(EachBuild, LetsLanesMeetFromDifferentBranches) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    __shared__ int mail[64];
    int i = threadIdx.x, got;
    if (i % 2) { mail[i] = i; __syncwarp(); got = __shfl_xor_sync(~0u, 100 * mail[i - 1], 1); }
    else { mail[i] = -i; __syncwarp(); out[i] = mail[i + 1]; got = out[i] + __shfl_xor_sync(~0u, i, 1); }
    out[i] = got;
  })");
  EXPECT_EQ(rig.result("k", {{1}, {64}}, 64),
            table(64, [](int i) { return i % 2 != 0 ? i - 1 : 1 - 99 * i; }));
}

TEST(Warps, ReconvergeAfterCodeThatIsLaidOutOfLine) {
  Rig rig(ptx_kernel(R"(
    mov.u32 %r0, %laneid; mov.u32 %r2, 0;
    loop: add.u32 %r2, %r2, 1; setp.lt.u32 %p0, %r0, 5; @%p0 bra cold;
    join: activemask.b32 %r1; red.global.and.b32 [%out], %r1;
    setp.lt.u32 %p1, %r2, 3; @%p1 bra loop; ret;
    cold: add.u32 %r3, %r0, 1; bra join;)"));
  const auto out = rig.buffer<int>("out", {-1});
  rig.run("k", {{1}, {32}}, out);
  EXPECT_THAT(out.values(), ElementsAre(-1));
}

TEST_P(EachBuild, CountsExitedThreadsAsArrivedAtBarriers) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    __shared__ int values[600];
    int i = threadIdx.x;
    if (i >= 600) return;
    values[i] = i;
    int thirds = __syncthreads_count(i % 3 == 0);
    out[i] = values[599 - i] + 1000 * thirds + 1000000 * (__syncthreads_and(i < 599) + 2 * __syncthreads_or(i == 300) + 4 * __syncthreads_and(i < 600));
  })");
  EXPECT_EQ(rig.result("k", {{1}, {1024}}, 600), table(600, [](int i) { return 6200599 - i; }));
}

TEST_P(EachBuild, PassesWorkBetweenWarpsAtNamedBarriers) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    __shared__ int slot[32];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int turn = 1; turn <= 3; ++turn) {
      if (warp == 9) { slot[lane] = turn; asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory"); }
      if (warp == 0) { asm volatile("bar.sync 1, 64;" ::: "memory"); out[lane] = 10 * out[lane] + slot[lane]; asm volatile("bar.arrive 2, 64;" ::: "memory"); }
    }
    __syncthreads();
  })");
  EXPECT_THAT(rig.result("k", {{1}, {320}}, 32), Each(123));
}

TEST_P(EachBuild, LosesNoAtomicUpdateOnManyThreads) {
  Rig rig = rig_for(R"(KERNEL k(int* out, double* sums) {
    __shared__ unsigned own;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    own = 0;
    __syncthreads();
    atomicInc(&own, 99);
    atomicAdd(&out[i % 2], 1);
    atomicMax(&out[2], i);
    atomicMin(&out[3], -i);
    atomicXor(&out[4], i + 1);
    atomicAdd(sums, 0.5);
    for (int seen = out[5], guess = ~seen; i % 64 == 0 && seen != guess;) seen = atomicCAS(&out[5], guess = seen, seen + 2);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&out[6], own);
  })",
                    {.threads = 4});
  const auto out = rig.zeros<int>("out", 7);
  const auto sums = rig.zeros<double>("sums", 1);
  rig.run("k", {{1024}, {128}}, out, sums);
  EXPECT_THAT(out.values(), ElementsAre(65536, 65536, 131071, -131071, 131072, 4096, 28 * 1024));
  EXPECT_THAT(sums.values(), ElementsAre(65536));
}

TEST_P(EachBuild, MakesProgressOnASpinLockWithinAWarp) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    while (atomicCAS(&out[0], 0, 1) != 0) {}
    __threadfence();
    ++*(volatile int*)&out[1];
    __threadfence();
    atomicExch(&out[0], 0);
  })",
                    {.threads = 2});
  EXPECT_THAT(rig.result("k", {{4}, {300}}, 2), ElementsAre(0, 1200));
}

TEST_P(EachBuild, StartsTheBlocksThatOthersWaitFor) {
  const std::string source = R"(KERNEL k(volatile int* out) {
    if (threadIdx.x == 0) {
      while (blockIdx.x + 1 < gridDim.x && out[blockIdx.x + 1] == 0) {}
      out[blockIdx.x] = blockIdx.x + 1 < gridDim.x ? out[blockIdx.x + 1] + 1 : 1;
    }
    __syncthreads();
  })";
  for (const unsigned threads : {1, 3}) {
    EXPECT_EQ(rig_for(source, {.threads = threads}).result("k", {{100}, {64}}, 100),
              table(100, [](int i) { return 100 - i; }));
  }
}

TEST_P(EachBuild, RunsCooperativeGroups) {
  Rig rig = rig_for(R"(#include <cooperative_groups.h>
    #include <cooperative_groups/reduce.h>
    #include <cooperative_groups/scan.h>
    namespace cg = cooperative_groups;
    KERNEL k(int* out) {
      cg::grid_group grid = cg::this_grid();
      cg::thread_block block = cg::this_thread_block();
      auto tile = cg::tiled_partition<8>(block);
      auto wide = cg::tiled_partition<64>(block);
      float eight = cg::reduce(tile, 1.0f, cg::plus<float>());
      int mine = eight + cg::reduce(wide, 1, cg::plus<int>()) + cg::inclusive_scan(tile, 1);
      if (block.thread_rank() % 4 == 0) mine += 100 * cg::reduce(cg::coalesced_threads(), 1, cg::plus<int>());
      out[grid.thread_rank()] = mine;
      grid.sync();
      int opposite = out[grid.size() - 1 - grid.thread_rank()];
      grid.sync();
      out[grid.thread_rank()] = opposite;
    })");
  EXPECT_EQ(rig.result("k", {.grid = {40}, .block = {128}, .cooperative = true}, 5120),
            table(5120, [](int i) { return 80 - i % 8 + (i % 4 == 3 ? 800 : 0); }));
}

TEST_P(EachBuild, RunsTheBlockAndWarpClassesOfCub) {
  Rig rig = rig_for(R"(#include <cub/block/block_radix_sort.cuh>
    #include <cub/block/block_reduce.cuh>
    #include <cub/block/block_scan.cuh>
    #include <cub/warp/warp_reduce.cuh>
    KERNEL k(int* out) {
      int i = threadIdx.x, keys[2] = {(2 * i * 37) % 256, ((2 * i + 1) * 37) % 256};
      cub::BlockRadixSort<int, 128, 2>().Sort(keys);
      float before;
      cub::BlockScan<float, 128>().ExclusiveSum(1.0f * keys[1], before);
      out[i] = before;
      double total = cub::BlockReduce<double, 128>().Sum(1.0 * keys[0]);
      __shared__ cub::WarpReduce<long long>::TempStorage storage[4];
      long long first = cub::WarpReduce<long long>(storage[i / 32]).Sum(i);
      if (i == 0) out[0] = total + first;
    })");
  EXPECT_EQ(rig.result("k", {{1}, {128}}, 128),
            table(128, [](int i) { return i == 0 ? 127 * 128 + 496 : i * i; }));
}

}  // namespace
}  // namespace kernelpad::cpu
