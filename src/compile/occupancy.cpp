#include "compile/occupancy.h"

#include <algorithm>
#include <climits>

#include <cuda_occupancy.h>

namespace kernelpad {
namespace {

constexpr int warp_size = 32;
constexpr uint32_t kib = 1024;

cudaOccDeviceProp properties_of(int architecture, const Multiprocessor& multiprocessor) {
  cudaOccDeviceProp properties;
  properties.computeMajor = architecture / 10;
  properties.computeMinor = architecture % 10;
  properties.maxThreadsPerBlock = 1024;
  properties.maxThreadsPerMultiprocessor = multiprocessor.threads;
  properties.regsPerBlock = architecture == 53 || architecture == 62 ? 32768 : 65536;
  properties.regsPerMultiprocessor = 65536;
  properties.warpSize = warp_size;
  properties.numSms = 1;
  properties.sharedMemPerBlock = 48 * kib;
  properties.sharedMemPerMultiprocessor = multiprocessor.shared_bytes;
  properties.reservedSharedMemPerBlock = architecture >= 80 ? kib : 0;
  properties.sharedMemPerBlockOptin =
      architecture >= 70 ? multiprocessor.shared_bytes - properties.reservedSharedMemPerBlock
                         : properties.sharedMemPerBlock;
  return properties;
}

cudaOccFuncAttributes attributes_of(const KernelResources& kernel, uint32_t dynamic_shared_bytes) {
  cudaOccFuncAttributes attributes;
  attributes.maxThreadsPerBlock = INT_MAX;
  attributes.numRegs = kernel.registers;
  attributes.sharedSizeBytes = kernel.shared_bytes;
  attributes.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  attributes.maxDynamicSharedSizeBytes = dynamic_shared_bytes;
  attributes.numBlockBarriers = kernel.barriers;
  return attributes;
}

}  // namespace

std::optional<Multiprocessor> multiprocessor_of(int architecture) {
  constexpr std::pair<int, Multiprocessor> known[] = {
      {50, {2048, 64 * kib}},   {52, {2048, 96 * kib}},   {53, {2048, 64 * kib}},
      {60, {2048, 64 * kib}},   {61, {2048, 96 * kib}},   {62, {2048, 64 * kib}},
      {70, {2048, 96 * kib}},   {72, {2048, 96 * kib}},   {75, {1024, 64 * kib}},
      {80, {2048, 164 * kib}},  {86, {1536, 100 * kib}},  {87, {1536, 164 * kib}},
      {88, {1536, 100 * kib}},  {89, {1536, 100 * kib}},  {90, {2048, 228 * kib}},
      {100, {2048, 228 * kib}}, {101, {1536, 228 * kib}}, {103, {2048, 228 * kib}},
      {110, {1536, 228 * kib}}, {120, {1536, 100 * kib}}, {121, {1536, 100 * kib}}};
  for (const auto& [number, multiprocessor] : known) {
    if (number == architecture) {
      return multiprocessor;
    }
  }
  return std::nullopt;
}

std::vector<std::string> Occupancy::limited_by() const {
  std::vector<std::string> resources;
  for (const OccupancyLimit& limit : limits) {
    if (limit.blocks == blocks) {
      resources.push_back(limit.resource);
    }
  }
  return resources;
}

std::optional<Occupancy> occupancy_of(const KernelResources& kernel, int architecture,
                                      uint32_t block_threads, uint32_t dynamic_shared_bytes) {
  const std::optional<Multiprocessor> multiprocessor = multiprocessor_of(architecture);
  if (!multiprocessor) {
    return std::nullopt;
  }
  // The calculator works in ints. Anything beyond these fits no better than they do.
  block_threads = std::min(block_threads, multiprocessor->threads + 1);
  dynamic_shared_bytes = std::min(dynamic_shared_bytes, multiprocessor->shared_bytes + 1);

  const cudaOccDeviceProp properties = properties_of(architecture, *multiprocessor);
  const cudaOccFuncAttributes attributes = attributes_of(kernel, dynamic_shared_bytes);
  const cudaOccDeviceState state;
  cudaOccResult result = {};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &properties, &attributes, &state,
                                              block_threads,
                                              dynamic_shared_bytes) != CUDA_OCC_SUCCESS) {
    return std::nullopt;
  }
  Occupancy occupancy;
  occupancy.blocks = result.activeBlocksPerMultiprocessor;
  occupancy.warps = occupancy.blocks * ((block_threads + warp_size - 1) / warp_size);
  occupancy.most_warps = multiprocessor->threads / warp_size;
  const auto add = [&](const char* resource, int blocks, bool used) {
    if (used && blocks != INT_MAX) {
      occupancy.limits.push_back({resource, static_cast<uint32_t>(blocks)});
    }
  };
  add("warp slots", result.blockLimitWarps, true);
  add("block slots", result.blockLimitBlocks, true);
  add("registers", result.blockLimitRegs, true);
  add("shared memory", result.blockLimitSharedMem, kernel.shared_bytes + dynamic_shared_bytes > 0);
  add("barriers", result.blockLimitBarriers, kernel.barriers > 1);
  return occupancy;
}

}  // namespace kernelpad
