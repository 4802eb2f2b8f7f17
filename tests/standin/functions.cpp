#include <algorithm>
#include <bit>

#include "device/check_launch.h"
#include "function.h"

using namespace kernelpad;
using namespace kernelpad::standin;

namespace {

CUresult start(CUfunction function, Launch launch, CUstream stream, void** arguments) {
  return in_context([&](Context& context) {
    const std::vector<uint32_t>& sizes = function->kernel.info().parameter_bytes;
    if (launch.dynamic_shared_bytes > function->most_dynamic_shared_bytes ||
        (arguments == nullptr && !sizes.empty())) {
      return CUDA_ERROR_INVALID_VALUE;
    }
    for (size_t index = 0; index < sizes.size(); ++index) {
      const auto* argument = static_cast<const std::byte*>(arguments[index]);
      launch.arguments.emplace_back(argument, argument + sizes[index]);
    }
    check_launch(context.device->info(), function->kernel, launch);
    context.launched = true;
    try {
      context.device->launch(function->kernel, launch, stream_of(stream));
    } catch (const Fault&) {
      context.absorb_exception();  // as on a GPU, it is a later call that fails
    }
    return CUDA_SUCCESS;
  });
}

}  // namespace

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute which, CUfunction function) {
  const KernelInfo& info = function->kernel.info();
  const std::map<CUfunction_attribute, uint32_t> attributes = {
      {CU_FUNC_ATTRIBUTE_NUM_REGS, info.registers},
      {CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, info.static_shared_bytes},
      {CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, info.most_threads},
      {CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function->most_dynamic_shared_bytes},
  };
  if (!attributes.contains(which)) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  *value = attributes.at(which);
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute which, int value) {
  return in_context([&](Context& context) {
    const int room = context.device->info().limits.shared_bytes_per_block -
                     function->kernel.info().static_shared_bytes;
    if (which != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES || value < 0 || value > room) {
      return CUDA_ERROR_INVALID_VALUE;
    }
    function->most_dynamic_shared_bytes = value;
    return CUDA_SUCCESS;
  });
}

// The CPU device tells no alignments, so offsets assume the natural one, up to 8 bytes.
CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* bytes) {
  if (driver_version() < 12040) {
    return CUDA_ERROR_NOT_SUPPORTED;
  }
  const std::vector<uint32_t>& sizes = function->kernel.info().parameter_bytes;
  if (index >= sizes.size()) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  size_t end = 0;
  for (size_t each = 0; each <= index; ++each) {
    const size_t alignment = size_t{1} << std::min(std::countr_zero(sizes[each]), 3);
    *offset = (end + alignment - 1) / alignment * alignment;
    end = *offset + sizes[each];
  }
  *bytes = sizes[index];
  return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int threads,
                                                     size_t dynamic_shared_bytes) {
  return in_context([&](Context& context) {
    *blocks = function->kernel.resident_blocks(threads, dynamic_shared_bytes) /
              context.device->info().multiprocessors;
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void** arguments, void** extra) {
  if (extra != nullptr) {
    return CUDA_ERROR_NOT_SUPPORTED;
  }
  return start(function, {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes},
               stream, arguments);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                   unsigned grid_z, unsigned block_x, unsigned block_y,
                                   unsigned block_z, unsigned shared_bytes, CUstream stream,
                                   void** arguments) {
  return start(function,
               {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, true}, stream,
               arguments);
}
