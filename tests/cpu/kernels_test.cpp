#include <cmath>

#include "cpu/rig.h"

namespace kernelpad::cpu {
namespace {

using testing::ElementsAre;

TEST_P(EachBuild, GivesEveryThreadItsIndicesWhateverTheShape) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[block * blockDim.x * blockDim.y * blockDim.z + thread] = threadIdx.x + 2000 * threadIdx.y + 3000000 * threadIdx.z - block;
  })");
  for (const Dim3 block : std::vector<Dim3>{{1},
                                            {5},
                                            {32},
                                            {257},
                                            {1024},
                                            {16, 16},
                                            {48, 21},
                                            {8, 8, 8},
                                            {16, 3, 20},
                                            {1, 300},
                                            {272, 3}}) {
    const int threads = block.volume();
    const auto expected = table(12 * threads, [&](int i) -> int {
      const int thread = i % threads;
      return thread % block.x + 2000 * (thread / block.x % block.y) +
             3000000 * (thread / block.x / block.y) - i / threads;
    });
    EXPECT_EQ(rig.result("k", {{2, 3, 2}, block}, expected.size()), expected) << threads;
  }
}

TEST_P(EachBuild, MultipliesMatricesThroughSharedTiles) {
  const std::string ptx = compiled(R"(KERNEL k(const float* a, const float* b, float* c, int n) {
    __shared__ float left[16][16], right[16][16];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
    float sum = 0;
    for (int t = 0; t < n; t += 16) {
      left[y][x] = row < n && t + x < n ? a[row * n + t + x] : 0;
      right[y][x] = col < n && t + y < n ? b[(t + y) * n + col] : 0;
      __syncthreads();
      for (int j = 0; j < 16; ++j) sum += left[y][j] * right[j][x];
      __syncthreads();
    }
    if (row < n && col < n) c[row * n + col] = sum;
  })",
                                   GetParam());
  constexpr int n = 37;
  const auto a = table(n * n, [](int i) -> float { return i % 7; });
  const auto b = table(n * n, [](int i) -> float { return i % 5 - 2; });
  std::vector<float> expected(a.size());
  for (int i = 0; i < n * n * n; ++i) {
    expected[i / n] += a[i / n / n * n + i % n] * b[i % n * n + i / n % n];
  }
  for (const InstructionSet set : instruction_sets()) {
    Rig rig(ptx, {.instruction_set = set});
    const auto c = rig.zeros<float>("c", a.size());
    rig.run("k", {{3, 3}, {16, 16}}, rig.buffer("a", a), rig.buffer("b", b), c, n);
    EXPECT_EQ(c.values(), expected);
  }
}

TEST_P(EachBuild, KeepsTheValuesOfLanesThatLeftALoop) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    int steps = 0, last = -1;
    for (unsigned n = threadIdx.x + 1; n != 1; ++steps) {
      if (n % 2 == 0) { n /= 2; continue; }
      if (n > 1000) break;
      last = steps;
      n = 3 * n + 1;
    }
    out[threadIdx.x] = 1000 * steps + last;
  })");
  EXPECT_EQ(rig.result("k", {{1}, {700}}, 700), table(700, [](int i) {
              int steps = 0;
              int last = -1;
              for (int n = i + 1; n != 1 && (n % 2 == 0 || n <= 1000); ++steps) {
                last = n % 2 == 0 ? last : steps;
                n = n % 2 == 0 ? n / 2 : 3 * n + 1;
              }
              return 1000 * steps + last;
            }));
}

TEST_P(EachBuild, WidensAndComparesIndicesThatWrapAround) {
  Rig rig = rig_for(R"(KERNEL k(long long* out, unsigned start) {
    unsigned u = start + threadIdx.x;
    out[threadIdx.x] = (long long)u * 3 + (int)u + (short)u + (u < start) + 2 * ((int)u < 5);
  })");
  for (const unsigned start : {0U, 0x7FF0U, 0x7FFFFFF0U, 0xFFFFFFF0U}) {
    const auto out = rig.zeros<int64_t>("out", 64);
    rig.run("k", {{1}, {64}}, out, start);
    EXPECT_EQ(out.values(), table(64, [&](int i) {
                const unsigned u = start + i;
                return int64_t{u} * 3 + static_cast<int>(u) + static_cast<int16_t>(u) +
                       (u < start) + 2 * (static_cast<int>(u) < 5);
              }));
  }
}

TEST_P(EachBuild, CallsFunctionsWithStructsRecursionAndPointers) {
  Rig rig = rig_for(R"(
    struct Pair { char tag; double weight; int trail[3]; };
    __device__ __noinline__ Pair grow(Pair p, int n) { p.weight += p.tag; p.trail[n % 3] += n; return n == 0 ? p : grow(p, n - 1); }
    __device__ __noinline__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    __device__ __noinline__ bool odd(int n);
    __device__ __noinline__ bool even(int n) { return n == 0 || odd(n - 1); }
    __device__ __noinline__ bool odd(int n) { return n != 0 && even(n - 1); }
    __device__ __noinline__ int twice(int n) { return 2 * n; }
    __device__ int (*choices[])(int) = {fib, twice};
    struct Shape { __device__ virtual int sides() const { return 0; } };
    struct Square : Shape { __device__ int sides() const override { return 4; } };
    __device__ __noinline__ int ask(const Shape& shape) { return shape.sides(); }
    KERNEL k(int* out) {
      int i = threadIdx.x, n = i % 10;
      Pair p = grow({2, 0.5, {0, 0, 0}}, n);
      out[4 * i] = 2 * p.weight + 100 * (p.trail[0] + p.trail[1] + p.trail[2]);
      out[4 * i + 1] = i % 3 ? fib(n) : -fib(n + 1);
      out[4 * i + 2] = even(n) + (i % 2 ? ask(Square()) : ask(Shape()));
      out[4 * i + 3] = choices[i % 2](n);
    })");
  constexpr int fib[] = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55};
  for (const unsigned threads : {1, 70}) {
    EXPECT_EQ(rig.result("k", {{2}, {threads}}, 4 * threads), table(4 * threads, [&](int at) {
                const int i = at / 4;
                const int n = i % 10;
                return std::array{4 * n + 5 + 50 * n * (n + 1), i % 3 != 0 ? fib[n] : -fib[n + 1],
                                  i % 2 != 0 ? 4 : 1, i % 2 != 0 ? 2 * n : fib[n]}[at % 4];
              }));
  }
}

TEST_P(EachBuild, ReachesEverySpaceThroughGenericPointers) {
  Rig rig = rig_for(R"(
    struct Big { int values[5]; };
    __device__ int table[3] = {10, 20};
    __device__ int* second = &table[1];
    __constant__ int fixed[2] = {30, 40};
    extern __shared__ int dynamic[];
    __device__ __noinline__ int look(const int* p) { return *p + 1000 * __isShared(p) + 2000 * __isLocal(p); }
    KERNEL k(int* out, const __grid_constant__ Big big) {
      __shared__ int tile[8];
      int i = threadIdx.x, own[3] = {i, i + 50, i};
      tile[i] = 60 + i;
      dynamic[i] = 70 + i;
      __syncthreads();
      const int* places[] = {second, table + 2, fixed + 1, own + 1, tile, dynamic + 7, &big.values[4], table};
      out[i] = look(places[i]);
    })");
  const auto out = rig.zeros<int>("out", 8);
  const int replaced = 11;
  rig.device->write(rig.module->variable("table", {"table", 4})->address,
                    std::as_bytes(std::span(&replaced, 1)));
  rig.run("k", {{1}, {8}, 32}, out, std::array{1, 2, 3, 4, 5});
  EXPECT_THAT(out.values(), ElementsAre(20, 0, 40, 2053, 1060, 1077, 5, 11));
  EXPECT_FALSE(rig.module->variable("dynamic", {}));
}

TEST_P(EachBuild, MovesVectorsAndNarrowTypes) {
  Rig rig = rig_for(R"(KERNEL k(const char4* in, int4* out) {
    char4 v = in[threadIdx.x];
    out[blockDim.x - 1 - threadIdx.x] = make_int4(v.w, v.z, v.y, v.x);
  })");
  const auto out = rig.zeros<int>("out", 200);
  rig.run("k", {{1}, {50}}, rig.buffer("in", table(200, [](int i) -> int8_t { return i - 100; })),
          out);
  EXPECT_EQ(out.values(), table(200, [](int i) { return 99 - i; }));
}

TEST_P(EachBuild, RunsTheMathsLibraryWithItsSlowPaths) {
  Rig rig = rig_for(R"(KERNEL k(const float* in, double* out) {
    float x = in[threadIdx.x];
    double all[] = {sinf(x), cos((double)x), logf(x), expf(1 / x), powf(x, 0.3f), erf(1.0 / x), fmodf(x, 7), cbrt((double)x), tanhf(x), atan2(1.0 * x, 3.0)};
    for (int j = 0; j < 10; ++j) out[10 * threadIdx.x + j] = all[j];
  })");
  const std::vector<float> in = {0.5F, 3, 1e6F, 77, 3e30F};
  const auto out = rig.zeros<double>("out", 50);
  rig.run("k", {{1}, {5}}, rig.buffer("in", in), out);
  const std::vector<double> got = out.values();
  for (size_t at = 0; at < got.size(); ++at) {
    const double x = in[at / 10];
    const double expected = std::array{
        std::sin(x),     std::cos(x),     std::log(x),  std::exp(1 / x), std::pow(x, 0.3F),
        std::erf(1 / x), std::fmod(x, 7), std::cbrt(x), std::tanh(x),    std::atan2(x, 3)}[at % 10];
    EXPECT_NEAR(got[at], expected, 1e-6 * std::abs(expected)) << at;
  }
}

TEST_P(EachBuild, WorksInHalfAndBfloat16) {
  Rig rig = rig_for(R"(#include <cuda_fp16.h>
    #include <cuda_bf16.h>
    KERNEL k(float* out) {
      half h = __int2half_rn(threadIdx.x + 3);
      half2 pair = __hfma2(__halves2half2(h, -h), __float2half2_rn(0.5f), __floats2half2_rn(1, 2));
      __nv_bfloat16 b = __float2bfloat16(257.0f);
      out[0] = __low2float(pair);
      out[1] = __high2float(pair);
      out[2] = h / __float2half(4.0f) + hsqrt(h * h) + hexp(h - h);
      out[3] = b + b;
      out[4] = __hgt(h, __hneg(h)) + __hisnan(h) + __half2int_rd(-h);
      half total = __hmax(h, -h);
      __shared__ half sum;
      sum = total;
      atomicAdd(&sum, h);
      out[5] = sum;
    })");
  EXPECT_THAT(rig.result<float>("k", {}, 6), ElementsAre(2.5, 0.5, 4.75, 512, -2, 6));
}

TEST_P(EachBuild, PrintsAsAGpuDoes) {
  Rig rig = rig_for(R"(KERNEL k(int* out) {
    *out = printf("%d|%5u|%-4x|%lld|%c|%.2f|%e|%8s|%.2s|%hd|%%|%s|%n|%*d\n", -1, 2, 255, 1LL << 40, 'z', 1.005f, 1e10, "text", "cut", 65537, (char*)0, 3, 7);
  })");
  EXPECT_THAT(rig.result("k", {}, 1), ElementsAre(13));
  EXPECT_EQ(rig.device->take_output().text,
            "-1|    2|ff  |1099511627776|z|1.00|1.000000e+10|    text|cu|1|%|(null)|%n|  7\n");
  EXPECT_EQ(rig.device->take_output().text, "");
}

TEST(Printf, KeepsTheOrderOfBlocksOnManyThreads) {
  Rig rig(compiled(R"(KERNEL k() { printf("%d\n", blockIdx.x * blockDim.x + threadIdx.x); })"),
          {.threads = 4});
  rig.run("k", {{200}, {300}});
  std::string expected;
  for (int line = 0; line < 60000; ++line) {
    expected += std::to_string(line) + "\n";
  }
  const Output output = rig.device->take_output();
  EXPECT_TRUE(output.text == expected);
  EXPECT_FALSE(output.truncated);
}

TEST(Printf, SaysWhenTextWasLost) {
  Rig rig(compiled(R"(KERNEL k() { printf("%4096s", ""); })"));
  rig.run("k", {{33}, {1024}});
  const Output output = rig.device->take_output();
  EXPECT_EQ(output.text.size(), 128 << 20);
  EXPECT_TRUE(output.truncated);
  EXPECT_FALSE(rig.device->take_output().truncated);
}

}  // namespace
}  // namespace kernelpad::cpu
