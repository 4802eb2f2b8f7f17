#include <memory>

#include <fmt/format.h>
#include <nvFatbin.h>

#include "image/image.h"
#include "support/error.h"

namespace kernelpad::image {
namespace {

void check(nvFatbinResult result, std::string_view action) {
  if (result != NVFATBIN_SUCCESS) {
    throw Error(fmt::format("cannot {}: {}", action, nvFatbinGetErrorString(result)));
  }
}

}  // namespace

std::string make_fatbin(const std::vector<Code>& cubins, const std::vector<Code>& ptx) {
  nvFatbinHandle handle = nullptr;
  const char* options = "-64";
  check(nvFatbinCreate(&handle, &options, 1), "start a fatbin");
  const std::unique_ptr<nvFatbinHandle, decltype(&nvFatbinDestroy)> owner(&handle, nvFatbinDestroy);
  for (const Code& code : cubins) {
    const std::string target = std::to_string(code.architecture);
    check(nvFatbinAddCubin(handle, code.bytes.data(), code.bytes.size(), target.c_str(), ""),
          fmt::format("add the cubin for sm_{} to a fatbin", target));
  }
  for (const Code& code : ptx) {
    const std::string target = std::to_string(code.architecture);
    check(nvFatbinAddPTX(handle, code.bytes.c_str(), code.bytes.size() + 1, target.c_str(), "", ""),
          fmt::format("add the PTX for compute_{} to a fatbin", target));
  }
  size_t size = 0;
  check(nvFatbinSize(handle, &size), "measure a fatbin");
  std::string fatbin(size, '\0');
  check(nvFatbinGet(handle, fatbin.data()), "write a fatbin");
  return fatbin;
}

}  // namespace kernelpad::image
