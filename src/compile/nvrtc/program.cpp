#include "compile/nvrtc/program.h"

#include <memory>

#include <fmt/format.h>
#include <nvrtc.h>

namespace kernelpad::compile {
namespace {

void check(const SharedLibrary& nvrtc, nvrtcResult result, std::string_view action) {
  if (result != NVRTC_SUCCESS) {
    throw Error(Status::compile_error,
                fmt::format("NVRTC could not {}: {}", action,
                            KERNELPAD_NVRTC(nvrtc, nvrtcGetErrorString)(result)));
  }
}

std::shared_ptr<_nvrtcProgram> create(const SharedLibrary& nvrtc, const Program& program) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const auto& [name, text] : program.headers) {
    names.push_back(name.c_str());
    texts.push_back(text.c_str());
  }
  const auto destroy = KERNELPAD_NVRTC(nvrtc, nvrtcDestroyProgram);
  nvrtcProgram handle = nullptr;
  check(nvrtc,
        KERNELPAD_NVRTC(nvrtc, nvrtcCreateProgram)(&handle, program.text.c_str(),
                                                   program.name.c_str(), names.size(), texts.data(),
                                                   names.data()),
        "create a program");
  return {handle, [destroy](nvrtcProgram finished) { destroy(&finished); }};
}

// Empty if the compile did not get as far as this product.
std::string fetch(nvrtcProgram handle, decltype(nvrtcGetPTXSize)* get_size,
                  decltype(nvrtcGetPTX)* get_bytes) {
  size_t size = 0;
  if (get_size(handle, &size) != NVRTC_SUCCESS || size == 0) {
    return {};
  }
  std::string bytes(size, '\0');
  return get_bytes(handle, bytes.data()) == NVRTC_SUCCESS ? bytes : std::string();
}

std::string without_terminator(std::string text) {
  text.erase(text.find_last_not_of('\0') + 1);
  return text;
}

}  // namespace

ProgramOutput run_nvrtc(const Toolkit& toolkit, const Program& program) {
  const SharedLibrary& nvrtc = toolkit.nvrtc;
  const std::shared_ptr<_nvrtcProgram> owner = create(nvrtc, program);
  nvrtcProgram handle = owner.get();
  for (const std::string& expression : program.name_expressions) {
    check(nvrtc, KERNELPAD_NVRTC(nvrtc, nvrtcAddNameExpression)(handle, expression.c_str()),
          "take the name " + expression);
  }
  std::vector<const char*> options;
  options.reserve(program.options.size());
  for (const std::string& option : program.options) {
    options.push_back(option.c_str());
  }
  const nvrtcResult result =
      KERNELPAD_NVRTC(nvrtc, nvrtcCompileProgram)(handle, options.size(), options.data());

  ProgramOutput output;
  output.log = without_terminator(fetch(handle, KERNELPAD_NVRTC(nvrtc, nvrtcGetProgramLogSize),
                                        KERNELPAD_NVRTC(nvrtc, nvrtcGetProgramLog)));
  output.ptx = without_terminator(
      fetch(handle, KERNELPAD_NVRTC(nvrtc, nvrtcGetPTXSize), KERNELPAD_NVRTC(nvrtc, nvrtcGetPTX)));
  if (result != NVRTC_SUCCESS && !output.log.empty()) {
    output.outcome = result == NVRTC_ERROR_INVALID_OPTION ? Outcome::bad_option : Outcome::failed;
    return output;
  }
  check(nvrtc, result, "compile");
  output.outcome = Outcome::compiled;
  output.cubin = fetch(handle, KERNELPAD_NVRTC(nvrtc, nvrtcGetCUBINSize),
                       KERNELPAD_NVRTC(nvrtc, nvrtcGetCUBIN));
  for (const std::string& expression : program.name_expressions) {
    const char* symbol = nullptr;
    check(nvrtc, KERNELPAD_NVRTC(nvrtc, nvrtcGetLoweredName)(handle, expression.c_str(), &symbol),
          "find the symbol of " + expression);
    output.symbols[expression] = symbol;
  }
  return output;
}

}  // namespace kernelpad::compile
