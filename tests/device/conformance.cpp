#include "conformance.h"

#include <cstdlib>

#include <fmt/format.h>

#include "device/cpu/cpu_device.h"
#include "device/cuda/cuda_device.h"
#include "support/process.h"

namespace kernelpad {
namespace {

bool standin_is_expected() {
  const char* path = std::getenv("LD_LIBRARY_PATH");
  return path != nullptr && std::string_view(path).ends_with("/standin");
}

std::string name_of(const testing::TestParamInfo<std::string>& info) {
  return info.param;
}

}  // namespace

void Conformance::SetUp() {
  if (on_cpu()) {
    device = cpu::open();
    return;
  }
  const cuda::Survey survey = cuda::survey();
  if (survey.gpus.empty() && !standin_is_expected()) {
    GTEST_SKIP() << survey.problem;
  }
  device = cuda::open(0);
}

bool Conformance::ran_elsewhere() {
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (on_cpu() || tests.test_to_run_count() == 1) {
    return false;
  }
  device.reset();
  const testing::TestInfo& test = *tests.current_test_info();
  const ProcessOutput alone = run_process(
      {"/proc/self/exe", fmt::format("--gtest_filter={}.{}", test.test_suite_name(), test.name())});
  EXPECT_EQ(alone.status, 0) << alone.output << alone.error;
  return true;
}

INSTANTIATE_TEST_SUITE_P(, Conformance, testing::Values("cpu", "cuda"), name_of);
INSTANTIATE_TEST_SUITE_P(, Gpu, testing::Values("cuda"), name_of);

}  // namespace kernelpad
