#include <cstdlib>

#include "device/bench/bench.h"
#include "device/cuda/cuda_device.h"
#include "image/image.h"
#include "support/shared_library.h"

namespace kernelpad {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// Once the stand-in is in the process, it is what "libcuda.so.1" means.
class Drivers : public Bench {
 protected:
  void SetUp() override { behave_as(""); }
  static void behave_as(const char* kind) { setenv("KERNELPAD_STANDIN", kind, 1); }

 private:
  SharedLibrary standin_{KERNELPAD_BINARY_DIR "/tests/standin/libcuda.so.1"};
};

TEST_F(Drivers, SurveyDescribesTheGpu) {
  const cuda::Survey survey = cuda::survey();
  ASSERT_EQ(survey.gpus.size(), 1);
  EXPECT_EQ(survey.problem, "");
  EXPECT_GE(survey.driver_version, 12000);
  EXPECT_EQ(survey.gpus[0].kind, DeviceKind::gpu);
  EXPECT_THAT(survey.gpus[0].name, HasSubstr("stand-in"));
  EXPECT_EQ(survey.gpus[0].architecture, 90);
  EXPECT_EQ(survey.gpus[0].limits.block, (Dim3{1024, 1024, 64}));
}

TEST_F(Drivers, SurveyExplainsWhyThereIsNoGpu) {
  for (const auto& [kind, explanation] : {std::pair{"no-gpu", "sees no GPU"},
                                          {"stub", "stub, not a driver"},
                                          {"mismatch", "different versions"},
                                          {"cuda-11", "is for CUDA 11.8; update it"}}) {
    behave_as(kind);
    EXPECT_THAT(cuda::survey().gpus, testing::IsEmpty());
    EXPECT_THAT(cuda::survey().problem, HasSubstr(explanation));
    const Error error = error_from([] { cuda::open(0); });
    EXPECT_EQ(error.status(), Status::no_device);
    EXPECT_THAT(error.what(), HasSubstr(explanation));
  }
}

TEST_F(Drivers, RefusesAnIndexThatNoGpuHas) {
  const Error error = error_from([] { cuda::open(1); });
  EXPECT_EQ(error.status(), Status::no_device);
  EXPECT_THAT(error.what(), AllOf(HasSubstr("gpu:1"), HasSubstr("has 1 GPU")));
}

TEST_F(Drivers, AnOldDriverNeedNotListParameters) {
  behave_as("cuda-12.2");
  device = cuda::open(0);
  const Image image{.name = "k.ptx", .ptx = R"(
    .version 8.0
    .target sm_75
    .address_size 64
    .entry k(.param .u8 a, .param .align 4 .b8 b[12]) { ret; })"};
  EXPECT_THAT(load(image).kernel("k").info().parameter_bytes, ElementsAre(1, 12));
  EXPECT_THAT(error_from([&] { load("__global__ void k() {}"); }).what(),
              HasSubstr("newer than the driver, which is for CUDA 12.2"));
}

TEST_F(Drivers, CanariesGuardAGpuThatCannotMapMemory) {
  behave_as("no-mapping");
  device = cuda::open(0);
  Kernel& store = kernel("__global__ void k(float* y, int i) { y[i] = 1; }");
  Memory& y = allocate(1024, {"y", 4});
  EXPECT_EQ(y.region().address % 256, 0);
  for (const int index : {1024, 100'000, -1, -100'000}) {
    run(store, launch_of({}, {}, y.region().address, index));
    EXPECT_EQ(y.inspect_guards().value().index, index);
  }
}

TEST_F(Drivers, DoubtsOutputThatWasNotMeteredAndHadTimeToOverflow) {
  device = cuda::open(0);
  const Image image = compile(R"(extern "C" __global__ void k() { printf("hello\n"); })");
  Kernel& hello =
      load({.name = "k", .binary = image::make_fatbin({}, {{90, image.ptx}})}).kernel("k");
  device->launch(hello, launch_of({}, {}), nullptr);
  usleep(200'000);
  const Output output = device->take_output();
  EXPECT_EQ(output.text, "hello\n");
  EXPECT_TRUE(output.truncated);
  EXPECT_FALSE(device->take_output().truncated);
}

TEST_F(Drivers, GivesBackTheStandardStreams) {
  testing::internal::CaptureStdout();
  device = cuda::open(0);
  run(kernel(R"(__global__ void k() { printf("never taken\n"); })"), launch_of({}, {}));
  TearDown();
  std::puts("the host's");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "the host's\n");
}

}  // namespace
}  // namespace kernelpad
