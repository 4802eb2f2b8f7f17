#include <cstdio>
#include <cstring>
#include <span>

#include <fmt/format.h>

#include "function.h"
#include "image/fatbin.h"
#include "ptx/parser.h"

using namespace kernelpad;
using namespace kernelpad::standin;

struct CUmod_st {
  std::unique_ptr<Module> module;
  std::map<std::string, CUfunc_st> functions;
};

namespace {

constexpr uint32_t shared_bytes_without_asking = 48 << 10;

struct Refusal {
  CUresult code;
  std::string log;
};

// No cubin fits the CPU device. Of a fatbin's PTX, the newest that fits is taken.
std::string find_ptx(const char* image, int architecture) {
  if (std::strncmp(image, "\177ELF", 4) == 0) {
    throw Refusal{CUDA_ERROR_NO_BINARY_FOR_GPU};
  }
  if (std::strncmp(image, image::fatbin_magic.data(), image::fatbin_magic.size()) != 0) {
    return image;
  }
  image::Code best;
  for (image::Code& code : image::inspect({image, image::fatbin_length(image)}, "fatbin").ptx) {
    if (code.architecture <= architecture && code.architecture > best.architecture) {
      best = std::move(code);
    }
  }
  if (best.bytes.empty()) {
    throw Refusal{CUDA_ERROR_NO_BINARY_FOR_GPU};
  }
  return best.bytes;
}

// PTX 8.x came with CUDA 12.x, and 9.x with 13.x.
void check_target(const ptx::Module& module, int architecture) {
  const int newest = (driver_version() / 1000 - 4) * 10 + driver_version() % 1000 / 10;
  if (module.version > newest) {
    throw Refusal{
        CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
        fmt::format("ptxas fatal   : Unsupported .version {:.1f}; current version is '{:.1f}'",
                    module.version / 10.0, newest / 10.0)};
  }
  if (module.architecture > architecture) {
    throw Refusal{CUDA_ERROR_INVALID_PTX, "ptxas fatal   : the .target is newer than the device"};
  }
}

std::unique_ptr<Module> load(Device& device, const char* image) {
  try {
    const std::string text = find_ptx(image, device.info().architecture);
    check_target(ptx::parse(text, "ptx input"), device.info().architecture);
    return device.load({.name = "ptx input", .ptx = text});
  } catch (const Error& error) {
    throw Refusal{CUDA_ERROR_INVALID_PTX,
                  fmt::format("ptxas application ptx input, line {}; error   : {}",
                              error.where().line, error.what())};
  }
}

void write_log(const std::string& log, std::span<CUjit_option> options, void** values) {
  std::map<CUjit_option, void*> given;
  for (size_t index = 0; index < options.size(); ++index) {
    given[options[index]] = values[index];
  }
  std::snprintf(static_cast<char*>(given[CU_JIT_ERROR_LOG_BUFFER]),
                reinterpret_cast<uintptr_t>(given[CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES]), "%s",
                log.c_str());
}

}  // namespace

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned option_count,
                            CUjit_option* options, void** values) {
  return in_context([&](Context& context) {
    try {
      *module = new CUmod_st{load(*context.device, static_cast<const char*>(image))};
      return CUDA_SUCCESS;
    } catch (const Refusal& refusal) {
      write_log(refusal.log, {options, option_count}, values);
      return refusal.code;
    }
  });
}

CUresult cuModuleUnload(CUmodule module) {
  return in_context([&](Context&) { delete module; });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return in_context([&](Context&) {
    try {
      Kernel& kernel = module->module->kernel(name);
      const uint32_t room = shared_bytes_without_asking - kernel.info().static_shared_bytes;
      *function = &module->functions.try_emplace(name, kernel, room).first->second;
      return CUDA_SUCCESS;
    } catch (const Error& error) {
      return error.status() == Status::unsupported ? CUDA_ERROR_NOT_SUPPORTED
                                                   : CUDA_ERROR_NOT_FOUND;
    }
  });
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* bytes, CUmodule module, const char* name) {
  return in_context([&](Context&) {
    const std::optional<Region> variable = module->module->variable(name, {name});
    if (!variable) {
      return CUDA_ERROR_NOT_FOUND;
    }
    if (address != nullptr) {
      *address = variable->address;
    }
    if (bytes != nullptr) {
      *bytes = variable->bytes;
    }
    return CUDA_SUCCESS;
  });
}
