#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "device/cpu/execute/program.h"
#include "device/cpu/host/global_memory.h"
#include "device/cpu/options.h"

namespace kernelpad::cpu {

class CpuKernel : public Kernel {
 public:
  explicit CpuKernel(Program program);

  const KernelInfo& info() const override { return info_; }
  uint64_t resident_blocks(uint32_t threads, uint32_t dynamic_shared_bytes) const override;

  const Program& program() const { return program_; }

 private:
  Program program_;
  KernelInfo info_;
};

// Decodes each kernel when it is first asked for, so that what one lacks does not stop the others.
class CpuModule : public Module {
 public:
  CpuModule(const Image& image, GlobalMemory& memory, const Options& options);

  Kernel& kernel(const std::string& symbol) override;
  std::optional<Region> variable(const std::string& symbol, const MemoryLabel& label) override;

 private:
  void initialise(const ptx::Variable& variable, Address address) const;

  Options options_;
  ptx::Module module_;
  SourceLines lines_;
  std::vector<std::unique_ptr<Allocation>> variables_;  // null for those not in global memory
  std::vector<Address> addresses_;                      // 0 for the same
  std::map<std::string, CpuKernel> kernels_;
};

}  // namespace kernelpad::cpu
