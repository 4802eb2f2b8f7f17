#pragma once

#include "device/cuda/context.h"
#include "image/image.h"

namespace kernelpad::cuda {

class GpuKernel final : public Kernel {
 public:
  // `declared` is what the code says of the kernel, since the driver does not tell it all.
  GpuKernel(Context& context, CUfunction function, const image::KernelSymbol& declared,
            bool prints_unmetered);

  const KernelInfo& info() const override { return info_; }
  uint64_t resident_blocks(uint32_t threads, uint32_t dynamic_shared_bytes) const override;

  void launch(const Launch& launch, CUstream stream);
  bool prints_unmetered() const { return prints_unmetered_; }

 private:
  uint32_t attribute(CUfunction_attribute which) const;
  void allow_shared(uint32_t dynamic_bytes) const;

  Context& context_;
  CUfunction function_;
  std::string name_;
  bool prints_unmetered_;
  KernelInfo info_;
  mutable uint32_t allowed_shared_bytes_;
  std::vector<void*> arguments_;  // kept, so that a launch allocates nothing
};

}  // namespace kernelpad::cuda
