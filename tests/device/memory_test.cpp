#include "conformance.h"

namespace kernelpad {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_P(Conformance, MemoryOfAnySizeIsAlignedAndUntouched) {
  for (const uint64_t bytes : {0, 1, 255, 256, 4000, 2 << 20, (2 << 20) + 1}) {
    Memory& memory = allocate(bytes, {"x"});
    EXPECT_EQ(memory.region().bytes, bytes);
    EXPECT_EQ(memory.region().address % 256, 0);
    device->fill(memory.region(), 0x1234);
    device->synchronize();
    EXPECT_FALSE(memory.inspect_guards()) << bytes;
  }
}

TEST_P(Conformance, WritesCopiesAndReads) {
  const Address from = upload<int>({1, 2, 3, 4});
  const Address to = upload<int>({9, 9, 9, 9});
  device->copy(to + 4, from + 8, 8);
  device->copy(to, from, 0);
  device->write(to, {});
  device->read({}, to);
  EXPECT_THAT(download<int>(to, 4), ElementsAre(9, 3, 4, 9));
}

TEST_P(Conformance, FillsByAddressWhateverTheEnds) {
  const Address start = upload(std::vector<uint8_t>(8));
  for (uint64_t first = 0; first < 4; ++first) {
    for (uint64_t count = 0; count < 5; ++count) {
      std::vector<uint8_t> expected(8);
      for (uint64_t at = first; at < first + count; ++at) {
        expected[at] = at % 2 == 0 ? 0xcd : 0xab;
      }
      device->fill({start, 8}, 0);
      device->fill({start + first, count}, 0xabcd);
      EXPECT_EQ(download<uint8_t>(start, 8), expected);
    }
  }
}

TEST_P(Conformance, ReachesPastTwoGibibytes) {
  const uint64_t last = (uint64_t{1} << 31) + 7;
  if (device->free_bytes() < last + (256 << 20)) {
    GTEST_SKIP() << "too little memory is free";
  }
  Memory& memory = allocate(last + 1, {"big"});
  const Address start = memory.region().address;
  device->fill({start + last - 3, 4}, 0x0101);
  run(kernel("__global__ void k(char* p, size_t i) { p[i] += 41; }"),
      launch_of({}, {}, start, last));
  EXPECT_THAT(download<char>(start + last - 1, 2), ElementsAre(1, 42));
  EXPECT_FALSE(memory.inspect_guards());
}

TEST_P(Conformance, RefusesABufferThatCannotFit) {
  for (const uint64_t bytes : {uint64_t{1} << 46, ~uint64_t{0}}) {
    const Error error = error_from([&] { allocate(bytes, {"huge"}); });
    EXPECT_EQ(error.status(), Status::invalid);
    EXPECT_THAT(error.what(), HasSubstr("huge"));
  }
  EXPECT_TRUE(device->healthy());
  EXPECT_THAT(download<int>(upload<int>({7}), 1), ElementsAre(7));
}

TEST_P(Gpu, SaysHowMuchMemoryIsFree) {
  const Error error = error_from([&] { allocate(device->info().memory_bytes, {"all"}); });
  EXPECT_THAT(error.what(), AllOf(HasSubstr("buffer 'all' needs "), HasSubstr(" free of ")));
}

TEST_P(Gpu, NamesTheStrayWriteNearestToTheBuffer) {
  Kernel& store =
      kernel("__global__ void k(float* y, int first) { y[first + (int)threadIdx.x] = 0; }");
  Memory& y = allocate(1000, {"y", 4});
  run(store, launch_of({}, {1024}, y.region().address, 0));
  const std::optional<Finding> after = y.inspect_guards();
  ASSERT_TRUE(after);
  EXPECT_EQ(after->kind, FindingKind::out_of_bounds);
  EXPECT_EQ(after->buffer, "y");
  EXPECT_EQ(after->index, 1000);
  EXPECT_EQ(
      after->message,
      "a kernel writes y[1000], but y has 1,000 elements; 24 elements outside it were written");
  EXPECT_FALSE(y.inspect_guards()) << "the canaries are repaired";

  run(store, launch_of({}, {8}, y.region().address, -3));
  EXPECT_EQ(y.inspect_guards().value().index, -1);
  run(store, launch_of({}, {}, y.region().address, -400'000));
  EXPECT_EQ(y.inspect_guards().value().index, -400'000);
  EXPECT_TRUE(device->healthy());
}

TEST_P(Gpu, NoticesStrayWritesThatOnlyPassACanaryOn) {
  Module& module = load(R"(extern "C" {
    __global__ void add_float(float* y, float* x) { y[threadIdx.x + 10] += 1; }
    __global__ void add_double(double* y, double* x) { y[threadIdx.x + 5] += 1; }
    __global__ void add_atomic(float* y, float* x) { atomicAdd(&y[threadIdx.x + 10], 1.0f); }
    __global__ void copy(float* y, float* x) { y[10] = x[10]; }
    __global__ void copy_short(short* y, short* x) { y[21] = x[21]; }
    __global__ void shift(float* y, float* x) { y[10] = y[11]; }
  })");
  const Address x = allocate(10, {"x", 4}).region().address;
  Memory& y = allocate(10, {"y", 4});
  for (const char* name :
       {"add_float", "add_double", "add_atomic", "copy", "copy_short", "shift"}) {
    run(module.kernel(name), launch_of({}, {2}, y.region().address, x));
    const std::optional<Finding> finding = y.inspect_guards();
    EXPECT_TRUE(finding && finding->index >= 10) << name;
  }
}

TEST_P(Gpu, StrayReadsGiveNan) {
  const Address x = upload<double>({1, 2, 3});
  const Address out = upload<double>({0, 0, 0, 0});
  run(kernel(R"(__global__ void k(double* out, double* x) {
        out[0] = x[-1]; out[1] = x[3]; out[2] = ((float*)x)[-2]; out[3] = ((float*)x)[7]; })"),
      launch_of({}, {}, out, x));
  EXPECT_THAT(download<double>(out, 4), testing::Each(testing::IsNan()));
}

}  // namespace
}  // namespace kernelpad
