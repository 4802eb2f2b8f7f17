#include "device/cuda/gpus.h"

#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "device/cuda/cuda_device.h"
#include "support/error.h"
#include "support/text.h"

namespace kernelpad::cuda {
namespace {

constexpr int oldest_driver = 12000;

std::string why_no_gpu() {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  if (visible != nullptr) {
    return fmt::format("the NVIDIA driver sees no GPU with CUDA_VISIBLE_DEVICES set to '{}'",
                       visible);
  }
  return "the NVIDIA driver sees no GPU; see whether nvidia-smi lists one";
}

std::string why_no_start(const Driver& driver, Result result) {
  switch (result.code) {
    case CUDA_ERROR_NO_DEVICE:
      return why_no_gpu();
    case CUDA_ERROR_STUB_LIBRARY:
      return "libcuda.so.1 is the toolkit's stub, not a driver; take the stubs folder out of "
             "LD_LIBRARY_PATH, or install the NVIDIA driver";
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
      return "libcuda.so.1 and the NVIDIA kernel module are of different versions; restart the "
             "machine if the driver was just updated, or else reinstall it";
    case CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE:
      return "libcuda.so.1 is a forward-compatibility library that does not support this GPU; "
             "take its folder out of the library path";
    default:
      return "the NVIDIA driver cannot start: " + driver.describe(result);
  }
}

void require(const Driver& driver, Result result) {
  if (!result.ok()) {
    throw Error(Status::no_device, why_no_start(driver, result));
  }
}

uint32_t attribute(const Driver& driver, CUdevice device, CUdevice_attribute which) {
  int value = 0;
  require(driver, driver.device_attribute(&value, which, device));
  return value;
}

Limits read_limits(const Driver& driver, CUdevice device) {
  const auto get = [&](CUdevice_attribute which) { return attribute(driver, device, which); };
  return {
      .grid = {get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X), get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
               get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)},
      .block = {get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X), get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)},
      .threads_per_block = get(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
      .registers_per_block = get(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK),
      .shared_bytes_per_block = get(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
  };
}

}  // namespace

Driver load_driver(CallLog* log) {
  try {
    return {.library = {log}};
  } catch (const Error& error) {
    throw Error(Status::no_device, fmt::format("there is no NVIDIA driver ({})", error.what()));
  }
}

int count_gpus(const Driver& driver) {
  require(driver, driver.initialize(0));
  if (driver.version() < oldest_driver) {
    throw Error(Status::no_device,
                fmt::format("the NVIDIA driver is for CUDA {}; update it to one for {} or later",
                            version_text(driver.version()), version_text(oldest_driver)));
  }
  int count = 0;
  require(driver, driver.device_count(&count));
  if (count == 0) {
    throw Error(Status::no_device, why_no_gpu());
  }
  return count;
}

Gpu find_gpu(const Driver& driver, int index) {
  const int count = count_gpus(driver);
  if (index < 0 || index >= count) {
    throw Error(Status::no_device,
                fmt::format("there is no gpu:{}; this machine has {}, numbered from 0", index,
                            counted(count, "GPU")));
  }
  CUdevice device = 0;
  require(driver, driver.device_at(&device, index));
  std::array<char, 256> name{};
  require(driver, driver.device_name(name.data(), name.size() - 1, device));
  size_t memory_bytes = 0;
  require(driver, driver.device_memory(&memory_bytes, device));
  const auto get = [&](CUdevice_attribute which) { return attribute(driver, device, which); };
  const int major = get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  const int minor = get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  return {.handle = device,
          .info = {.kind = DeviceKind::gpu,
                   .index = index,
                   .name = name.data(),
                   .architecture = 10 * major + minor,
                   .multiprocessors = get(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                   .memory_bytes = memory_bytes,
                   .limits = read_limits(driver, device)},
          .maps_memory = get(CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED) != 0};
}

Survey survey() {
  Survey found;
  try {
    const Driver driver = load_driver();
    found.driver_version = driver.version();
    const int count = count_gpus(driver);
    for (int index = 0; index < count; ++index) {
      found.gpus.push_back(find_gpu(driver, index).info);
    }
  } catch (const Error& error) {
    found.problem = error.what();
  }
  return found;
}

}  // namespace kernelpad::cuda
