#pragma once

#include <string>

#include <cuda.h>

#include "support/shared_library.h"

namespace kernelpad::cuda {

// What a driver call returned.
struct Result {
  CUresult code = CUDA_SUCCESS;
  const char* call = "";

  bool ok() const { return code == CUDA_SUCCESS; }
};

template <typename Function>
class Entry;

// One function of the driver. Every call passes through here. A function that this driver is too
// old to have gives CUDA_ERROR_NOT_SUPPORTED.
template <typename... Parameters>
class Entry<CUresult(Parameters...)> {
 public:
  Entry(const SharedLibrary& library, const char* symbol)
      : symbol_(symbol), function_(library.find<CUresult(Parameters...)>(symbol)) {}

  Result operator()(Parameters... arguments) const {
    return {function_ != nullptr ? function_(arguments...) : CUDA_ERROR_NOT_SUPPORTED, symbol_};
  }

 private:
  const char* symbol_;
  CUresult (*function_)(Parameters...);
};

// The Driver API, from libcuda.so.1. Symbols are spelt out because cuda.h maps some names to
// versions that drivers for CUDA 12 lack. Making one throws Error if there is no such library.
struct Driver {
  // "out of memory (CUDA_ERROR_OUT_OF_MEMORY from cuMemCreate)"
  std::string describe(Result result) const;
  std::string name_of(CUresult code) const;

  // 13000 for CUDA 13.0.
  int version() const;

  SharedLibrary library{"libcuda.so.1"};

  Entry<decltype(cuInit)> initialize{library, "cuInit"};
  Entry<decltype(cuDriverGetVersion)> get_version{library, "cuDriverGetVersion"};
  Entry<decltype(cuGetErrorName)> error_name{library, "cuGetErrorName"};
  Entry<decltype(cuGetErrorString)> error_string{library, "cuGetErrorString"};

  Entry<decltype(cuDeviceGetCount)> device_count{library, "cuDeviceGetCount"};
  Entry<decltype(cuDeviceGet)> device_at{library, "cuDeviceGet"};
  Entry<decltype(cuDeviceGetName)> device_name{library, "cuDeviceGetName"};
  Entry<decltype(cuDeviceGetAttribute)> device_attribute{library, "cuDeviceGetAttribute"};
  Entry<decltype(cuDeviceTotalMem)> device_memory{library, "cuDeviceTotalMem_v2"};

  Entry<decltype(cuDevicePrimaryCtxRetain)> retain_context{library, "cuDevicePrimaryCtxRetain"};
  Entry<decltype(cuDevicePrimaryCtxRelease)> release_context{library,
                                                             "cuDevicePrimaryCtxRelease_v2"};
  Entry<decltype(cuCtxSetCurrent)> set_context{library, "cuCtxSetCurrent"};
  Entry<decltype(cuCtxSetLimit)> set_limit{library, "cuCtxSetLimit"};
  Entry<CUresult()> synchronize{library, "cuCtxSynchronize"};

  Entry<decltype(cuModuleLoadDataEx)> load_module{library, "cuModuleLoadDataEx"};
  Entry<decltype(cuModuleUnload)> unload_module{library, "cuModuleUnload"};
  Entry<decltype(cuModuleGetFunction)> find_function{library, "cuModuleGetFunction"};
  Entry<decltype(cuModuleGetGlobal)> find_variable{library, "cuModuleGetGlobal_v2"};
  Entry<decltype(cuFuncGetAttribute)> function_attribute{library, "cuFuncGetAttribute"};
  Entry<decltype(cuFuncSetAttribute)> set_function_attribute{library, "cuFuncSetAttribute"};
  Entry<decltype(cuFuncGetParamInfo)> parameter_info{library, "cuFuncGetParamInfo"};  // from 12.4
  Entry<decltype(cuOccupancyMaxActiveBlocksPerMultiprocessor)> occupancy{
      library, "cuOccupancyMaxActiveBlocksPerMultiprocessor"};
  Entry<decltype(cuLaunchKernel)> launch{library, "cuLaunchKernel"};
  Entry<decltype(cuLaunchCooperativeKernel)> launch_cooperative{library,
                                                                "cuLaunchCooperativeKernel"};

  Entry<decltype(cuMemGetInfo)> memory_info{library, "cuMemGetInfo_v2"};
  Entry<decltype(cuMemAlloc)> allocate{library, "cuMemAlloc_v2"};
  Entry<decltype(cuMemFree)> free{library, "cuMemFree_v2"};
  Entry<decltype(cuMemAllocHost)> allocate_pinned{library, "cuMemAllocHost_v2"};
  Entry<decltype(cuMemFreeHost)> free_pinned{library, "cuMemFreeHost"};
  Entry<decltype(cuMemcpyHtoD)> write{library, "cuMemcpyHtoD_v2"};
  Entry<decltype(cuMemcpyDtoH)> read{library, "cuMemcpyDtoH_v2"};
  Entry<decltype(cuMemcpyDtoD)> copy{library, "cuMemcpyDtoD_v2"};
  Entry<decltype(cuMemsetD8)> fill_bytes{library, "cuMemsetD8_v2"};
  Entry<decltype(cuMemsetD16)> fill_pairs{library, "cuMemsetD16_v2"};

  Entry<decltype(cuMemGetAllocationGranularity)> granularity{library,
                                                             "cuMemGetAllocationGranularity"};
  Entry<decltype(cuMemCreate)> create_pages{library, "cuMemCreate"};
  Entry<decltype(cuMemRelease)> release_pages{library, "cuMemRelease"};
  Entry<decltype(cuMemAddressReserve)> reserve_addresses{library, "cuMemAddressReserve"};
  Entry<decltype(cuMemAddressFree)> free_addresses{library, "cuMemAddressFree"};
  Entry<decltype(cuMemMap)> map{library, "cuMemMap"};
  Entry<decltype(cuMemUnmap)> unmap{library, "cuMemUnmap"};
  Entry<decltype(cuMemSetAccess)> set_access{library, "cuMemSetAccess"};

  Entry<decltype(cuStreamCreate)> create_stream{library, "cuStreamCreate"};
  Entry<decltype(cuStreamDestroy)> destroy_stream{library, "cuStreamDestroy_v2"};
  Entry<decltype(cuEventCreate)> create_event{library, "cuEventCreate"};
  Entry<decltype(cuEventDestroy)> destroy_event{library, "cuEventDestroy_v2"};
  Entry<decltype(cuEventRecord)> record_event{library, "cuEventRecord"};
  Entry<decltype(cuEventSynchronize)> wait_for_event{library, "cuEventSynchronize"};
  Entry<decltype(cuEventElapsedTime)> elapsed_time{library, "cuEventElapsedTime"};
};

// 12040 gives "12.4".
std::string version_text(int version);

}  // namespace kernelpad::cuda
