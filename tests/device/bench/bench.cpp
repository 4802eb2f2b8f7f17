#include "device/bench/bench.h"

#include <iostream>

#include "compile/compiler.h"
#include "device/check_launch.h"

namespace kernelpad {

Image compile_image(const std::string& source, int architecture,
                    const std::vector<std::string>& options) {
  const std::string file = "/kernels/test.cu";
  const CompileResult result = Compiler().compile({.file = file,
                                                   .unsaved = {{file, source}},
                                                   .architecture = architecture,
                                                   .options = options});
  if (!result.error.empty()) {
    throw std::runtime_error(result.error);
  }
  return result.image;
}

Error error_from(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  throw std::runtime_error("an Error was expected");
}

// A GPU holds the standard streams, so failures are printed again once it has let go.
void Bench::TearDown() {
  const bool captured = device && device->info().kind == DeviceKind::gpu;
  memory_.clear();
  modules_.clear();
  device.reset();
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int index = 0; captured && index < result.total_part_count(); ++index) {
    std::cout << result.GetTestPartResult(index);
  }
}

Image Bench::compile(const std::string& source) const {
  return compile_image(source, device->info().architecture);
}

Module& Bench::load(const Image& image) {
  return *modules_.emplace_back(device->load(image));
}

Memory& Bench::allocate(uint64_t count, const MemoryLabel& label) {
  return *memory_.emplace_back(device->allocate(count * label.element_bytes, label));
}

void Bench::run(Kernel& kernel, const Launch& launch) {
  check_launch(device->info(), kernel, launch);
  device->launch(kernel, launch, nullptr);
  device->synchronize();
}

Finding Bench::fault_from(Kernel& kernel, const Launch& launch) {
  try {
    run(kernel, launch);
  } catch (const Fault& fault) {
    return fault.finding();
  }
  throw std::runtime_error("a Fault was expected");
}

}  // namespace kernelpad
