#include <filesystem>

#include <fmt/format.h>
#include <sys/mman.h>

#include "compile/compiler.h"
#include "compile/nvrtc/toolkit.h"
#include "support/descriptor.h"
#include "support/process.h"
#include "support/text.h"

namespace kernelpad {
namespace {

// A toolkit's own if there is one, or else the bare name, for PATH to find.
std::string find_disassembler() {
  for (const std::filesystem::path& root : compile::toolkit_roots()) {
    // A root may be the toolkit's targets/x86_64-linux.
    for (const char* program : {"bin/nvdisasm", "../../bin/nvdisasm"}) {
      std::error_code error;
      if (std::filesystem::is_regular_file(root / program, error)) {
        return root / program;
      }
    }
  }
  return "nvdisasm";
}

}  // namespace

std::string disassemble(const std::string& cubin) {
  // nvdisasm wants a file. This one leaves nothing behind, however the process ends.
  const Descriptor file(memfd_create("cubin", MFD_CLOEXEC));
  if (!file || write(file.get(), cubin.data(), cubin.size()) != std::ssize(cubin)) {
    throw Error("there is no memory for a copy of the cubin");
  }
  const ProcessOutput output =
      run_process({find_disassembler(), "--print-code", "--print-line-info",
                   fmt::format("/proc/{}/fd/{}", getpid(), file.get())});
  if (output.status != 0) {
    throw Error(fmt::format("cannot disassemble the cubin: {}", trimmed(output.error)));
  }
  return output.output;
}

}  // namespace kernelpad
