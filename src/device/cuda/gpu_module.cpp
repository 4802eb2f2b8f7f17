#include "device/cuda/gpu_module.h"

#include <algorithm>
#include <map>

#include "device/cuda/gpu_kernel.h"
#include "device/cuda/loader.h"
#include "support/names.h"

namespace kernelpad::cuda {
namespace {

class GpuModule final : public Module {
 public:
  GpuModule(Context& context, PrintfBuffer& output, const Image& image, Program program)
      : context_(context),
        name_(image.name),
        module_(load_image(context, image, program)),
        declared_(std::move(program.kernels)),
        prints_unmetered_(program.prints && !output.connect_meter(module_.get())) {
    if (program.prints || program.asserts) {
      output.warm_up();
    }
    if (program.recursive) {
      context.prepare_for_recursion();
    }
  }

  // The driver needs the module's format strings to print what its kernels left.
  ~GpuModule() override { context_.driver.synchronize(); }

  Kernel& kernel(const std::string& symbol) override {
    if (const auto known = kernels_.find(symbol); known != kernels_.end()) {
      return known->second;
    }
    CUfunction function = nullptr;
    const Result result = context_.driver.find_function(&function, module_.get(), symbol.c_str());
    if (result.code == CUDA_ERROR_NOT_FOUND) {
      throw Error(fmt::format("there is no kernel named {}", demangled_name(symbol)), {name_});
    }
    context_.check(result, "load the kernel {}", demangled_name(symbol));
    return kernels_
        .try_emplace(symbol, context_, function, describe(symbol, function), prints_unmetered_)
        .first->second;
  }

  std::optional<Region> variable(const std::string& symbol, const MemoryLabel& label) override {
    CUdeviceptr address = 0;
    size_t bytes = 0;
    const Result result =
        context_.driver.find_variable(&address, &bytes, module_.get(), symbol.c_str());
    if (result.code == CUDA_ERROR_NOT_FOUND) {
      return std::nullopt;
    }
    context_.check(result, "find the variable {}", label.name);
    return Region{address, bytes};
  }

 private:
  // The driver knows which of a fatbin's versions it chose, so its parameters come first. Before
  // CUDA 12.4 it does not tell them.
  image::KernelSymbol describe(const std::string& symbol, CUfunction function) const {
    const auto declared = std::ranges::find(declared_, symbol, &image::KernelSymbol::symbol);
    image::KernelSymbol kernel{symbol};
    if (declared != declared_.end()) {
      kernel.required_block = declared->required_block;
    }
    for (size_t index = 0;; ++index) {
      size_t offset = 0;
      size_t bytes = 0;
      const Result result = context_.driver.parameter_info(function, index, &offset, &bytes);
      if (result.code == CUDA_ERROR_INVALID_VALUE) {  // past the last one
        return kernel;
      }
      if (result.code == CUDA_ERROR_NOT_SUPPORTED && declared != declared_.end()) {
        return *declared;
      }
      context_.check(result, "list the parameters of {}", demangled_name(symbol));
      kernel.parameter_bytes.push_back(bytes);
    }
  }

  Context& context_;
  std::string name_;
  Handle<CUmodule> module_;
  std::vector<image::KernelSymbol> declared_;
  bool prints_unmetered_;
  std::map<std::string, GpuKernel> kernels_;
};

}  // namespace

std::unique_ptr<Module> load_module(Context& context, PrintfBuffer& output, const Image& image) {
  return std::make_unique<GpuModule>(context, output, image, examine(image));
}

}  // namespace kernelpad::cuda
