#include <future>
#include <random>
#include <thread>

#include "cpu/rig.h"

namespace kernelpad::cpu {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Ne;

template <typename Action>
Error thrown_by(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  return Error(Status::passed, "nothing was thrown");
}

Error refusal_of(const std::string& ptx) {
  return thrown_by([&] { Rig(ptx).module->kernel("k"); });
}

TEST(Loading, NamesWhatIsUnsupportedWithItsLine) {
  for (const std::string code :
       {"wgmma.fence.sync.aligned", "add.new.s32 %r0, %r0, %r0",
        "ld.shared::cluster.u32 %r0, [%r1]", "cvt.rn.satfinite.e4m3x2.f32 %h0, %r0, %r1",
        "add.s16x2 %r0, %r0, %r0"}) {
    const Error error = refusal_of(ptx_kernel(code + ";"));
    EXPECT_EQ(error.status(), Status::unsupported) << code;
    EXPECT_THAT(error.what(), HasSubstr("'" + code.substr(0, code.find(' ')) + "'"));
    EXPECT_EQ(error.where(), (Location{"test.ptx", 5}));
  }
  EXPECT_EQ(thrown_by([] { open()->load({.name = "a.cubin", .binary = "ELF"}); }).status(),
            Status::unsupported);
}

TEST(Loading, RefusesOnlyTheKernelsThatReachWhatIsMissing) {
  Rig rig(compiled(R"(__device__ __noinline__ int* fresh() {
      return (int*)malloc(4);
    }
    KERNEL bad(int** out) { *out = fresh(); }
    KERNEL good(int* out) { *out = 7; })"));
  const Error error = thrown_by([&] { rig.module->kernel("bad"); });
  EXPECT_EQ(error.status(), Status::unsupported);
  EXPECT_THAT(error.what(), HasSubstr("'malloc'"));
  EXPECT_EQ(error.where().line, 2);
  EXPECT_THAT(rig.result("good", {}, 1), ElementsAre(7));
  EXPECT_THAT(thrown_by([&] { rig.module->kernel("other"); }).what(), HasSubstr("bad and good"));
}

TEST(Loading, RefusesWhatPtxasWould) {
  for (const std::string code :
       {"add.s32 %r0, %d1, 1;", "add.s32 %d0, %r1, 1;", "add.f32 %r0, %r1, 1;", "mov.u32 1, %r0;",
        "mov.u32 %tid.x, %r0;", "ld.global.u32 %r0, %d0;", "ld.v2.u32 {%r0}, [%d0];",
        "setp.lt.s32 %p0, %r0, %r1, %p1;", "bra %r0;", "st.const.u32 [%d0], 1;", "call k, (%d0);",
        ".local .b8 big[600000];", ".shared .b8 big[49153]; mov.u32 %r0, big;"}) {
    const Error error = refusal_of(ptx_kernel(code));
    EXPECT_EQ(error.status(), Status::invalid) << code;
    EXPECT_EQ(error.where(), (Location{"test.ptx", 5})) << code;
  }
}

TEST(Loading, DescribesAKernel) {
  Rig rig(compiled(R"(struct Wide { double values[3]; };
    KERNEL __launch_bounds__(96) k(char tag, Wide wide, int* out) {
      __shared__ int tile[100];
      tile[threadIdx.x] = tag + wide.values[2];
      __syncthreads();
      *out = tile[*out];
    })"));
  const KernelInfo& info = rig.module->kernel("k").info();
  EXPECT_THAT(info.parameter_bytes, ElementsAre(1, 24, 8));
  EXPECT_EQ(info.static_shared_bytes, 400);
  EXPECT_EQ(info.most_threads, 96);
  const auto out = rig.zeros<int>("out", 1);
  rig.run("k", {}, char{2}, std::array{0.0, 0.0, 5.0}, out);
  EXPECT_THAT(out.values(), ElementsAre(7));
}

TEST(Loading, TakesHandWrittenFunctionsAndVectorRegisters) {
  Rig rig(R"(.version 6.0 .target sm_50 .address_size 64
    .func (.reg .u32 sum) plus(.reg .u32 a, .reg .u32 b) { add.u32 sum, a, b; }
    .entry k(.param .u64 out) .reqntid 2 {
      .reg .v2 .u32 v; .reg .u64 p;
      call (v.x), plus, (40, 2);
      shfl.bfly.b32 v.y, v.x, 1, 31;
      ld.param.u64 p, [out];
      st.global.v2.u32 [p], v;
    })");
  EXPECT_EQ(rig.module->kernel("k").info().required_block, (Dim3{2}));
  EXPECT_THAT(rig.result("k", {{1}, {2}}, 2), ElementsAre(42, 42));
}

TEST(Device, StartsEachBlockWithPoison) {
  Rig rig(ptx_kernel(R"(.shared .b32 word; .local .b32 own;
    mov.u32 %r3, %ctaid.x; mad.wide.u32 %d0, %r3, 16, %out;
    ld.shared.b32 %r1, [word]; ld.local.b32 %r2, [own]; st.v4.b32 [%d0], {%r0, %r1, %r2, %r2};
    mov.b32 %r0, 0; st.shared.b32 [word], 0; st.local.b32 [own], 0;)"));
  EXPECT_THAT(rig.result<float>("k", {{3}}, 12), Each(testing::IsNan()));
}

TEST(Device, StopsAnEndlessKernelAndRunsAgain) {
  Rig rig(
      ptx_kernel("st.volatile.u32 [%out], 1; ld.u32 %r0, [%out+4]; setp.eq.u32 %p0, %r0, 0; again: "
                 "@%p0 bra again;"));
  const auto flags = rig.zeros<int>("flags", 2);
  const std::jthread stopper([&] {
    while (*reinterpret_cast<volatile int*>(flags.address()) == 0) {
      std::this_thread::yield();
    }
    rig.device->interrupt();
  });
  EXPECT_EQ(thrown_by([&] { rig.run("k", {{2000000000, 65535}, {64}}, flags); }).status(),
            Status::stopped);
  const auto released = rig.buffer<int>("flags", {0, 1});
  EXPECT_EQ(thrown_by([&] { rig.run("k", {}, released); }).status(), Status::stopped);
  rig.device->resume();
  rig.run("k", {}, released);
  EXPECT_THAT(released.values(), ElementsAre(1, 1));
}

TEST(Device, IndexesPastFourGibibytes) {
  Rig rig(compiled("KERNEL k(char* x, long long start) { x[start + threadIdx.x] = threadIdx.x; }"));
  constexpr int64_t bytes = (int64_t{1} << 32) + 8;
  if (rig.device->free_bytes() < 2 * bytes) {
    GTEST_SKIP() << "too little memory";
  }
  const auto x = rig.device->allocate(bytes, {"x"});
  rig.run("k", {{1}, {32}}, x->region().address, bytes - 32);
  std::byte last = {};
  rig.device->read({&last, 1}, x->region().address + bytes - 1);
  EXPECT_EQ(last, std::byte{31});
  EXPECT_EQ(rig.fault("k", {{1}, {33}}, x->region().address, bytes - 32).index, bytes);
}

TEST(Device, FillsAndCopiesOnlyWithinBuffers) {
  Rig rig(ptx_kernel(""), {.threads = 3});
  constexpr size_t bytes = (9 << 20) + 1;
  const auto from = rig.device->allocate(bytes, {"from"});
  const auto to = rig.device->allocate(bytes, {"to"});
  const Address start = to->region().address;
  EXPECT_EQ(start % 256, 0);
  rig.device->fill({from->region().address + 1, bytes - 2}, 0x0102);
  rig.device->copy(start, from->region().address, bytes);
  std::array<uint8_t, 3> got = {};
  rig.device->read(std::as_writable_bytes(std::span(got)), start + bytes - 3);
  EXPECT_THAT(got, ElementsAre(2, 1, 0));
  EXPECT_THAT(thrown_by([&] { rig.device->fill({start + 1, bytes}, 0); }).what(),
              HasSubstr("not within one buffer"));
  EXPECT_THAT(thrown_by([&] { rig.device->allocate(uint64_t{1} << 50, {"vast"}); }).what(),
              HasSubstr("for vast: the CPU device has"));
}

// Swapping words keeps much of the text well formed, so that the damage gets past the parser.
TEST(Device, SurvivesDamagedPtx) {
  const std::string original = compiled(R"(
    __device__ __noinline__ int fold(int* p, int n) { return n < 1 ? 0 : p[n] ^ fold(p, n - 1); }
    KERNEL k(int* out) {
      __shared__ int tile[40];
      int own[4] = {1, 2, 3, (int)threadIdx.x};
      tile[threadIdx.x] = __shfl_xor_sync(~0u, fold(own, threadIdx.x % 4), 1);
      __syncthreads();
      printf("%d %s", atomicAdd(out + threadIdx.x, tile[39 - threadIdx.x] * 0.5f), "text");
    })");
  std::vector<std::string> words(1);
  for (const char character : original) {
    words.back() += character;
    if (std::string_view(" \t\n,;[].").find(character) != std::string_view::npos) {
      words.emplace_back();
    }
  }
  std::mt19937 random(
      words.size());  // NOLINT(bugprone-random-generator-seed): the same on every run
  std::map<Status, int> outcomes;
  for (int trial = 0; trial < 1500; ++trial) {
    const size_t victim = random() % words.size();
    size_t donor = random() % words.size();
    while (words[donor][0] != words[victim][0]) {
      donor = (donor + 1) % words.size();
    }
    std::string text;
    for (size_t at = 0; at < words.size(); ++at) {
      text += words[at == victim ? donor : at];
    }
    ++outcomes[thrown_by([&] {
                 Rig rig(text, {.threads = 1});
                 std::promise<void> done;
                 const std::jthread watchdog([&, ended = done.get_future()] {
                   ended.wait_for(std::chrono::milliseconds(50));
                   rig.device->interrupt();
                 });
                 const std::promise<void> ends_with_the_run = std::move(done);
                 rig.result("k", {{1}, {40}}, 40);
               }).status()];
  }
  for (const Status status : {Status::passed, Status::invalid, Status::fault}) {
    EXPECT_THAT(outcomes[status], Ne(0));
  }
}

}  // namespace
}  // namespace kernelpad::cpu
