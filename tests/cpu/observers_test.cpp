#include "cpu/rig.h"
#include "device/cpu/observers/line_counter.h"

namespace kernelpad::cpu {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(LineCounter, CountsEachThreadsInstructions) {
  LineCounter counter;
  Rig rig(ptx_kernel(R"(mov.u32 %r0, %tid.x;
    again: setp.eq.u32 %p0, %r0, 0; @%p0 bra done;
    sub.u32 %r0, %r0, 1; bra again;
    done: bar.sync 0; @!%p0 trap; ret;)"),
          {.observer = &counter});
  rig.run("k", {{2}, {300}}, Address{0});
  constexpr int turns = 2 * (299 * 300 / 2);
  EXPECT_THAT(counter.counts().at("test.ptx"),
              ElementsAre(Pair(4, 600), Pair(5, 600), Pair(6, 2 * (turns + 600)),
                          Pair(7, 2 * turns), Pair(8, 1200)));
}

TEST_P(EachBuild, CountsBySourceLineWithoutChangingTheAnswer) {
  LineCounter counter;
  Rig rig = rig_for(
      R"(__device__ __noinline__ int sum(int n) { return n < 2 ? n : sum(n - 1) + sum(n - 2); }
    KERNEL k(int* out) {
      if (threadIdx.x > 100)
        out[0] = -1;
      out[threadIdx.x] = sum(threadIdx.x);
    })",
      {.observer = &counter});
  EXPECT_THAT(rig.result("k", {{1}, {7}}, 7), ElementsAre(0, 1, 1, 2, 3, 5, 8));
  std::map<int, uint64_t> lines = counter.counts().at("/test/kernel.cu");
  EXPECT_GT(lines[1], lines[5]);
  EXPECT_GT(lines[5], 0);
}

// Notes %r1 of two threads after each `add`, and ends the launch at the first `ret`.
struct Stepper : Observer {
  std::vector<std::array<uint64_t, 3>> seen;

  void executed(const Execution& execution) override {
    if (execution.instruction().opcode == "ret") {
      throw Error(Status::stopped, "enough");
    }
    if (execution.instruction().opcode == "add") {
      seen.push_back({execution.threads().front(), *execution.register_bits(1, "%r1"),
                      *execution.register_bits(257, "%r1")});
      EXPECT_FALSE(execution.register_bits(258, "%r1"));
      EXPECT_FALSE(execution.register_bits(0, "%nothing"));
    }
  }
};

TEST(Observer, SeesAnyThreadsRegistersBetweenInstructions) {
  Stepper stepper;
  Rig rig(ptx_kernel("mov.u32 %r1, %tid.x; bar.sync 0; add.u32 %r1, %r1, 10; bar.sync 0; ret;"),
          {.observer = &stepper});
  EXPECT_THROW(rig.run("k", {{5}, {258}}, Address{0}), Error);
  EXPECT_THAT(stepper.seen, ElementsAre(ElementsAre(0, 11, 257), ElementsAre(256, 11, 267)));
}

}  // namespace
}  // namespace kernelpad::cpu
