#include "device/cpu/cpu_module.h"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "device/cpu/decode/translate.h"
#include "device/cpu/execute/grid.h"
#include "ptx/parser.h"
#include "support/names.h"
#include "support/text.h"

namespace kernelpad::cpu {
namespace {

ptx::Module parse_image(const Image& image) {
  if (image.ptx.empty()) {
    throw Error(Status::unsupported,
                "this image has no PTX, which the CPU device needs; use a GPU, or open the source "
                "or its PTX",
                {image.name});
  }
  ptx::Module module = ptx::parse(image.ptx, image.name);
  if (module.address_bits != 64) {
    throw Error(Status::unsupported, "the CPU device needs PTX with .address_size 64",
                {image.name});
  }
  return module;
}

Dim3 dim3_of(const std::array<uint32_t, 3>& sizes) {
  return {sizes[0], sizes[1], sizes[2]};
}

}  // namespace

CpuKernel::CpuKernel(Program program) : program_(std::move(program)) {
  const ptx::Function& entry = *program_.functions.front().source;
  for (const ptx::Variable& parameter : entry.parameters) {
    info_.parameter_bytes.push_back(parameter.bytes);
  }
  info_.static_shared_bytes = program_.static_shared_bytes;
  if (entry.most_threads) {
    info_.most_threads =
        std::min<uint64_t>(info_.most_threads, dim3_of(*entry.most_threads).volume());
  }
  if (entry.required_threads) {
    info_.required_block = dim3_of(*entry.required_threads);
  }
}

uint64_t CpuKernel::resident_blocks(uint32_t threads, uint32_t dynamic_shared_bytes) const {
  return resident_block_limit(threads, uint64_t{info_.static_shared_bytes} + dynamic_shared_bytes);
}

CpuModule::CpuModule(const Image& image, GlobalMemory& memory, const Options& options)
    : options_(options), module_(parse_image(image)), lines_(module_) {
  for (const ptx::Variable& variable : module_.variables) {
    const bool allocated = variable.space != ptx::Space::shared && !variable.external;
    variables_.push_back(allocated ? memory.allocate(variable.bytes, {variable_name(variable),
                                                                      unknown_element_bytes})
                                   : nullptr);
    addresses_.push_back(allocated ? variables_.back()->region().address : 0);
  }
  for (size_t index = 0; index < addresses_.size(); ++index) {
    if (addresses_[index] != 0) {
      initialise(module_.variables[index], addresses_[index]);
    }
  }
}

void CpuModule::initialise(const ptx::Variable& variable, Address address) const {
  auto* bytes = reinterpret_cast<uint8_t*>(address);
  std::copy_n(variable.initial.begin(), std::min<uint64_t>(variable.initial.size(), variable.bytes),
              bytes);
  for (const ptx::Relocation& relocation : variable.relocations) {
    const Address target =
        relocation.function ? function_address(relocation.index) : addresses_[relocation.index];
    if (target == 0 || relocation.offset + relocation.bytes > variable.bytes) {
      throw Error(fmt::format("'{}' cannot start with this address", variable.name),
                  {module_.file, variable.line});
    }
    const uint64_t value = (target + relocation.addend) >> relocation.shift;
    std::memcpy(bytes + relocation.offset, &value, relocation.bytes);
  }
}

Kernel& CpuModule::kernel(const std::string& symbol) {
  if (const auto found = kernels_.find(symbol); found != kernels_.end()) {
    return found->second;
  }
  std::vector<std::string> names;
  for (const ptx::Function& function : module_.functions) {
    if (!function.entry || !function.defined) {
      continue;
    }
    if (function.name == symbol) {
      const Environment environment = {module_, lines_, addresses_, *options_.instruction_set,
                                       options_.observer != nullptr};
      return kernels_.try_emplace(symbol, translate(environment, function)).first->second;
    }
    names.push_back(demangled_name(function.name));
  }
  throw Error(fmt::format("there is no kernel '{}'; the PTX has {}", demangled_name(symbol),
                          names.empty() ? "none" : listed(names)),
              {module_.file});
}

std::optional<Region> CpuModule::variable(const std::string& symbol, const MemoryLabel& label) {
  for (size_t index = 0; index < variables_.size(); ++index) {
    if (variables_[index] && module_.variables[index].name == symbol) {
      variables_[index]->set_label(label);
      return variables_[index]->region();
    }
  }
  return std::nullopt;
}

}  // namespace kernelpad::cpu
