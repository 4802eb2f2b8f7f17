#pragma once

#include <string>

#include "device/cuda/entry.h"

namespace kernelpad::cuda {

// The Driver API, from libcuda.so.1. Symbols are spelt out because cuda.h maps some names to
// versions that drivers for CUDA 12 lack. Making one throws Error if there is no such library.
struct Driver {
  // "out of memory (CUDA_ERROR_OUT_OF_MEMORY from cuMemCreate)"
  std::string describe(Result result) const;
  std::string name_of(CUresult code) const;

  // 13000 for CUDA 13.0.
  int version() const;

  Library library;

  Entry<decltype(cuInit)> initialize{library, "cuInit"};
  Entry<decltype(cuDriverGetVersion)> get_version{library, "cuDriverGetVersion"};
  Entry<decltype(cuGetErrorName)> error_name{library, "cuGetErrorName"};
  Entry<decltype(cuGetErrorString)> error_string{library, "cuGetErrorString"};

  Entry<decltype(cuDeviceGetCount)> device_count{library, "cuDeviceGetCount"};
  Entry<decltype(cuDeviceGet)> device_at{library, "cuDeviceGet", "device {1}"};
  Entry<decltype(cuDeviceGetName)> device_name{library, "cuDeviceGetName"};
  Entry<decltype(cuDeviceGetAttribute)> device_attribute{library, "cuDeviceGetAttribute",
                                                         "attribute {1}"};
  Entry<decltype(cuDeviceTotalMem)> device_memory{library, "cuDeviceTotalMem_v2"};

  Entry<decltype(cuDevicePrimaryCtxRetain)> retain_context{library, "cuDevicePrimaryCtxRetain"};
  Entry<decltype(cuDevicePrimaryCtxRelease)> release_context{library,
                                                             "cuDevicePrimaryCtxRelease_v2"};
  Entry<decltype(cuCtxSetCurrent)> set_context{library, "cuCtxSetCurrent"};
  Entry<decltype(cuCtxSetLimit)> set_limit{library, "cuCtxSetLimit", "limit {0} to {1} bytes"};
  Entry<CUresult()> synchronize{library, "cuCtxSynchronize"};

  Entry<decltype(cuModuleLoadDataEx)> load_module{library, "cuModuleLoadDataEx"};
  Entry<decltype(cuModuleUnload)> unload_module{library, "cuModuleUnload"};
  Entry<decltype(cuModuleGetFunction)> find_function{library, "cuModuleGetFunction", "{2}"};
  Entry<decltype(cuModuleGetGlobal)> find_variable{library, "cuModuleGetGlobal_v2", "{3}"};
  Entry<decltype(cuFuncGetAttribute)> function_attribute{library, "cuFuncGetAttribute",
                                                         "attribute {1}"};
  Entry<decltype(cuFuncSetAttribute)> set_function_attribute{library, "cuFuncSetAttribute",
                                                             "attribute {1} to {2}"};
  Entry<decltype(cuFuncGetParamInfo)> parameter_info{library, "cuFuncGetParamInfo",
                                                     "parameter {1}"};  // from 12.4
  Entry<decltype(cuOccupancyMaxActiveBlocksPerMultiprocessor)> occupancy{
      library, "cuOccupancyMaxActiveBlocksPerMultiprocessor"};
  Entry<decltype(cuLaunchKernel)> launch{
      library, "cuLaunchKernel",
      "grid ({1}, {2}, {3}), block ({4}, {5}, {6}), {7} bytes shared, stream {8}"};
  Entry<decltype(cuLaunchCooperativeKernel)> launch_cooperative{
      library, "cuLaunchCooperativeKernel",
      "grid ({1}, {2}, {3}), block ({4}, {5}, {6}), {7} bytes shared, stream {8}"};

  Entry<decltype(cuMemGetInfo)> memory_info{library, "cuMemGetInfo_v2"};
  Entry<decltype(cuMemAlloc)> allocate{library, "cuMemAlloc_v2", "{1} bytes"};
  Entry<decltype(cuMemFree)> free{library, "cuMemFree_v2", "{0:#x}"};
  Entry<decltype(cuMemAllocHost)> allocate_pinned{library, "cuMemAllocHost_v2", "{1} bytes"};
  Entry<decltype(cuMemFreeHost)> free_pinned{library, "cuMemFreeHost"};
  Entry<decltype(cuMemcpyHtoD)> write{library, "cuMemcpyHtoD_v2", "{2} bytes to {0:#x}"};
  Entry<decltype(cuMemcpyDtoH)> read{library, "cuMemcpyDtoH_v2", "{2} bytes from {1:#x}"};
  Entry<decltype(cuMemcpyDtoD)> copy{library, "cuMemcpyDtoD_v2", "{2} bytes from {1:#x} to {0:#x}"};
  Entry<decltype(cuMemsetD8)> fill_bytes{library, "cuMemsetD8_v2", "{2} × {1:#04x} at {0:#x}"};
  Entry<decltype(cuMemsetD16)> fill_pairs{library, "cuMemsetD16_v2", "{2} × {1:#06x} at {0:#x}"};

  Entry<decltype(cuMemGetAllocationGranularity)> granularity{library,
                                                             "cuMemGetAllocationGranularity"};
  Entry<decltype(cuMemCreate)> create_pages{library, "cuMemCreate", "{1} bytes"};
  Entry<decltype(cuMemRelease)> release_pages{library, "cuMemRelease"};
  Entry<decltype(cuMemAddressReserve)> reserve_addresses{library, "cuMemAddressReserve",
                                                         "{1} bytes"};
  Entry<decltype(cuMemAddressFree)> free_addresses{library, "cuMemAddressFree",
                                                   "{1} bytes at {0:#x}"};
  Entry<decltype(cuMemMap)> map{library, "cuMemMap", "{1} bytes at {0:#x}"};
  Entry<decltype(cuMemUnmap)> unmap{library, "cuMemUnmap", "{1} bytes at {0:#x}"};
  Entry<decltype(cuMemSetAccess)> set_access{library, "cuMemSetAccess", "{1} bytes at {0:#x}"};

  Entry<decltype(cuStreamCreate)> create_stream{library, "cuStreamCreate"};
  Entry<decltype(cuStreamDestroy)> destroy_stream{library, "cuStreamDestroy_v2"};
  Entry<decltype(cuEventCreate)> create_event{library, "cuEventCreate"};
  Entry<decltype(cuEventDestroy)> destroy_event{library, "cuEventDestroy_v2"};
  Entry<decltype(cuEventRecord)> record_event{library, "cuEventRecord", "stream {1}"};
  Entry<decltype(cuEventSynchronize)> wait_for_event{library, "cuEventSynchronize"};
  Entry<decltype(cuEventElapsedTime)> elapsed_time{library, "cuEventElapsedTime"};
};

// 12040 gives "12.4".
std::string version_text(int version);

}  // namespace kernelpad::cuda
