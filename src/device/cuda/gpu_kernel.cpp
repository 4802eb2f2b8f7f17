#include "device/cuda/gpu_kernel.h"

#include "support/names.h"
#include "support/text.h"

namespace kernelpad::cuda {

GpuKernel::GpuKernel(Context& context, CUfunction function, const image::KernelSymbol& declared,
                     bool prints_unmetered)
    : context_(context),
      function_(function),
      name_(demangled_name(declared.symbol)),
      prints_unmetered_(prints_unmetered),
      info_{.parameter_bytes = declared.parameter_bytes,
            .registers = attribute(CU_FUNC_ATTRIBUTE_NUM_REGS),
            .static_shared_bytes = attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
            .most_threads = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)},
      allowed_shared_bytes_(attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)) {
  if (declared.required_block) {
    const auto [x, y, z] = *declared.required_block;
    info_.required_block = Dim3{x, y, z};
  }
}

uint64_t GpuKernel::resident_blocks(uint32_t threads, uint32_t dynamic_shared_bytes) const {
  allow_shared(dynamic_shared_bytes);
  int blocks = 0;
  context_.check(context_.driver.occupancy(&blocks, function_, threads, dynamic_shared_bytes),
                 "find the occupancy of {}", name_);
  return static_cast<uint64_t>(blocks) * context_.gpu.info.multiprocessors;
}

void GpuKernel::launch(const Launch& launch, CUstream stream) {
  allow_shared(launch.dynamic_shared_bytes);
  arguments_.clear();
  for (const std::vector<std::byte>& argument : launch.arguments) {
    arguments_.push_back(const_cast<std::byte*>(argument.data()));
  }
  const auto start = [&](const auto& entry, auto... extra) {
    return entry(function_, launch.grid.x, launch.grid.y, launch.grid.z, launch.block.x,
                 launch.block.y, launch.block.z, launch.dynamic_shared_bytes, stream,
                 arguments_.data(), extra...);
  };
  const Driver& driver = context_.driver;
  context_.check(
      launch.cooperative ? start(driver.launch_cooperative) : start(driver.launch, nullptr),
      "launch {}", name_);
}

uint32_t GpuKernel::attribute(CUfunction_attribute which) const {
  int value = 0;
  context_.check(context_.driver.function_attribute(&value, which, function_),
                 "read the attributes of {}", name_);
  return value;
}

// A kernel must ask before its static and dynamic shared memory together pass 48 KiB.
void GpuKernel::allow_shared(uint32_t dynamic_bytes) const {
  if (dynamic_bytes > allowed_shared_bytes_) {
    context_.check(context_.driver.set_function_attribute(
                       function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, dynamic_bytes),
                   "give {} {} of dynamic shared memory", name_, byte_size(dynamic_bytes));
    allowed_shared_bytes_ = dynamic_bytes;
  }
}

}  // namespace kernelpad::cuda
