#include <cstdio>
#include <cstdlib>

#include "device/cpu/cpu_device.h"
#include "standin.h"

namespace kernelpad::standin {

bool behaves_as(std::string_view kind) {
  const char* chosen = std::getenv("KERNELPAD_STANDIN");
  return chosen != nullptr && chosen == kind;
}

int driver_version() {
  if (behaves_as("cuda-11")) {
    return 11080;
  }
  return behaves_as("cuda-12.2") ? 12020 : CUDA_VERSION;
}

namespace {

std::map<CUdevice_attribute, uint32_t> attributes_of(const DeviceInfo& info) {
  const Limits& limits = info.limits;
  return {
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, info.architecture / 10},
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, info.architecture % 10},
      {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, info.multiprocessors},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, limits.grid.x},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, limits.grid.y},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, limits.grid.z},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, limits.block.x},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, limits.block.y},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, limits.block.z},
      {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, limits.threads_per_block},
      {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK, limits.registers_per_block},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, limits.shared_bytes_per_block},
      {CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, !behaves_as("no-mapping")},
  };
}

}  // namespace
}  // namespace kernelpad::standin

using namespace kernelpad;
using namespace kernelpad::standin;

CUresult cuInit(unsigned /*flags*/) {
  if (behaves_as("stub")) {
    return CUDA_ERROR_STUB_LIBRARY;
  }
  if (behaves_as("mismatch")) {
    return CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
  }
  return behaves_as("no-gpu") ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int* version) {
  *version = driver_version();
  return CUDA_SUCCESS;
}

// NVRTC loads the driver by itself, and crashes if this is missing.
CUresult cuGetExportTable(const void** /*table*/, const CUuuid* /*id*/) {
  return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuDeviceGetCount(int* count) {
  *count = 1;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  *device = 0;
  return ordinal == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char* name, int length, CUdevice /*device*/) {
  std::snprintf(name, length, "Kernelpad stand-in GPU");
  return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice /*device*/) {
  *bytes = cpu::describe().memory_bytes;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice /*device*/) {
  const auto attributes = attributes_of(cpu::describe());
  if (!attributes.contains(which)) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  *value = attributes.at(which);
  return CUDA_SUCCESS;
}
