#include <numeric>

#include "conformance.h"
#include "device/check_launch.h"

namespace kernelpad {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_P(Conformance, EveryThreadOfAGridRunsOnce) {
  const Address out = upload(std::vector<int>(24 * 30));
  run(kernel(R"(__global__ void k(int* out) {
        int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
        int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
        out[block * 30 + thread] += block * 30 + thread; })"),
      launch_of({2, 3, 4}, {5, 3, 2}, out));
  std::vector<int> expected(24 * 30);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(download<int>(out, expected.size()), expected);
}

TEST_P(Conformance, PassesArgumentsOfEverySize) {
  Kernel& sum = load(R"(
    struct Three { short a, b, c; };
    extern "C" __global__ void k(char c, double d, Three t, float f, double* out) {
      *out = c + d + t.a + t.c + f;
    })")
                    .kernel("k");
  EXPECT_THAT(sum.info().parameter_bytes, ElementsAre(1, 8, 6, 4, 8));
  const Address out = upload<double>({0});
  run(sum, launch_of({}, {}, char{1}, 20.0, std::array<short, 3>{300, 9, 4000}, 0.5F, out));
  EXPECT_THAT(download<double>(out, 1), ElementsAre(4321.5));
}

TEST_P(Conformance, KnowsAKernelsLimits) {
  Kernel& bounded = kernel(R"(__global__ void __launch_bounds__(128) k(int* out) {
    __shared__ int s[100]; s[threadIdx.x] = 1; __syncthreads(); *out = s[*out]; })");
  EXPECT_EQ(bounded.info().most_threads, 128);
  EXPECT_EQ(bounded.info().static_shared_bytes, 400);
}

TEST_P(Conformance, KnowsTheBlockThatPtxRequires) {
  const Image image{.name = "k.ptx", .ptx = R"(
    .version 8.0
    .target sm_75
    .address_size 64
    .visible .entry k() .reqntid 8, 4 { ret; })"};
  Kernel& fixed = load(image).kernel("k");
  EXPECT_EQ(fixed.info().required_block, (Dim3{8, 4, 1}));
  run(fixed, launch_of({}, {8, 4}));
}

TEST_P(Conformance, NamesAKernelThatIsMissing) {
  Module& module = load("__global__ void present() {}");
  EXPECT_THAT(error_from([&] { module.kernel("absent"); }).what(), HasSubstr("absent"));
  EXPECT_EQ(&module.kernel("_Z7presentv"), &module.kernel("_Z7presentv"));
}

TEST_P(Conformance, VariablesStartAfreshInEachModule) {
  const Image image = compile(R"(
    __device__ int total = 5;
    __constant__ int steps[2] = {10, 20};
    extern "C" __global__ void k() { total += steps[1]; })");
  Module& module = load(image);
  const Region total = module.variable("total", {"total", 4}).value();
  const Region steps = module.variable("steps", {"steps", 4}).value();
  EXPECT_EQ(steps.bytes, 8);
  EXPECT_FALSE(module.variable("absent", {"absent"}));
  run(module.kernel("k"), launch_of({}, {}));
  device->fill(steps, 0x0101);
  run(module.kernel("k"), launch_of({}, {}));
  EXPECT_THAT(download<int>(total.address, 1), ElementsAre(25 + 0x01010101));
  EXPECT_THAT(download<int>(load(image).variable("total", {"total", 4})->address, 1),
              ElementsAre(5));
}

TEST_P(Conformance, SharedMemoryMayPassFortyEightKibibytes) {
  Kernel& both = kernel(R"(__global__ void k(int* out, int last) {
    __shared__ volatile int fixed[8192];
    extern __shared__ volatile int dynamic[];
    fixed[last % 8192] = 1; dynamic[last] = 2; *out = fixed[last % 8192] + dynamic[last]; })");
  const uint32_t most = device->info().limits.shared_bytes_per_block - (32 << 10);
  for (const uint32_t bytes : {20U << 10, most, 1U << 10}) {
    const Address out = upload<int>({0});
    Launch launch = launch_of({}, {}, out, bytes / 4 - 1);
    launch.dynamic_shared_bytes = bytes;
    run(both, launch);
    EXPECT_THAT(download<int>(out, 1), ElementsAre(3));
  }
}

TEST_P(Conformance, TheDefaultStreamOrdersTheOthers) {
  Kernel& step =
      kernel("__global__ void k(int* p, int add) { p[threadIdx.x] = p[threadIdx.x] * 10 + add; }");
  const Address data = upload(std::vector<int>(64));
  const std::array streams = {device->create_stream(), device->create_stream()};
  device->launch(step, launch_of({}, {64}, data, 1), nullptr);
  for (const int add : {2, 3}) {
    device->launch(step, launch_of({}, {32}, data, add), streams[0].get());
    device->launch(step, launch_of({}, {32}, data + 128, add), streams[1].get());
  }
  device->launch(step, launch_of({}, {64}, data, 4), nullptr);
  EXPECT_THAT(download<int>(data, 64), Each(1234));
}

TEST_P(Conformance, EventsBracketWork) {
  Kernel& count = kernel("__global__ void k(int* p) { atomicAdd(p, 1); }");
  const Address total = upload<int>({0});
  const auto stream = device->create_stream();
  const auto start = device->create_event();
  const auto end = device->create_event();
  device->record(*start, stream.get());
  device->launch(count, launch_of({64}, {64}, total), stream.get());
  device->record(*end, stream.get());
  EXPECT_GT(end->milliseconds_since(*start), 0);
  EXPECT_THAT(download<int>(total, 1), ElementsAre(4096));
}

TEST_P(Conformance, BlocksOfACooperativeLaunchCanWaitForEachOther) {
  Kernel& meet = kernel(R"(__global__ void k(unsigned* arrived) {
    if (threadIdx.x == 0) { atomicAdd(arrived, 1); while (atomicAdd(arrived, 0) < gridDim.x) {} } })");
  const auto blocks = static_cast<uint32_t>(meet.resident_blocks(256, 0));
  const Address arrived = upload<uint32_t>({0});
  Launch launch = launch_of({blocks}, {256}, arrived);
  launch.cooperative = true;
  run(meet, launch);
  EXPECT_THAT(download<uint32_t>(arrived, 1), ElementsAre(blocks));
  ++launch.grid.x;
  EXPECT_THAT(error_from([&] { check_launch(device->info(), meet, launch); }).what(),
              HasSubstr("at once"));
}

TEST_P(Conformance, RecursesDeeperThanADefaultStackAllows) {
  const Address out = upload<int>({60});
  run(load(R"(
        __device__ __noinline__ int sum(int n) { volatile int kept[8]; kept[n % 8] = n; return n ? sum(n - 1) + kept[n % 8] : 0; }
        extern "C" __global__ void k(int* p) { *p = sum(*p); })")
          .kernel("k"),
      launch_of({}, {}, out));
  EXPECT_THAT(download<int>(out, 1), ElementsAre(1830));
}

TEST_P(Conformance, LaunchesNothingWhileInterrupted) {
  Kernel& count = kernel("__global__ void k(int* p) { ++*p; }");
  const Launch launch = launch_of({}, {}, upload<int>({0}));
  EXPECT_EQ(device->interrupt(), on_cpu());
  EXPECT_EQ(error_from([&] { run(count, launch); }).status(), Status::stopped);
  device->resume();
  run(count, launch);
}

}  // namespace
}  // namespace kernelpad
