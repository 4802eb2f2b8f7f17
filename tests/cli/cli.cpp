#include "cli/cli.h"

#include <fmt/format.h>

#include "support/files.h"

namespace kernelpad {

std::string kernelpad_program() {
  return program_folder().parent_path() / "bin/kernelpad";
}

std::string examples_folder() {
  return program_folder().parent_path() / "share/kernelpad/kernels/examples";
}

Cli::Cli() : environment{"XDG_CACHE_HOME=" + (scratch.path() / "cache").string()} {}

ProcessOutput Cli::kernelpad(const Words& arguments) const {
  Words command = {kernelpad_program()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_process(command, environment);
}

void OnDevice::SetUp() {
  if (GetParam() == "standin") {
    environment.push_back("LD_LIBRARY_PATH=" + (program_folder() / "standin").string());
  }
  if (GetParam() == "gpu") {
    static const Json listing = Json::parse(kernelpad({"devices", "--json"}).output);
    if (!listing["gpu_problem"].is_null()) {
      GTEST_SKIP() << listing["gpu_problem"];
    }
  }
}

std::string OnDevice::write(const std::string& source, const std::string& experiment) const {
  scratch.write("k.cu", source);
  return scratch.write("k.toml", "source = 'k.cu'\n" + experiment);
}

Json OnDevice::run_file(const std::string& file, const Words& options) const {
  Words arguments = {"run", file, "--device", device(), "--json"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return Json::parse(kernelpad(arguments).output);
}

Json OnDevice::run(const std::string& source, const std::string& experiment,
                   const Words& options) const {
  return run_file(write(source, experiment), options);
}

Json OnDevice::run_each(const std::string& type, const std::string& keys,
                        const std::string& statement, const std::string& check,
                        const std::string& declarations) const {
  return run(fmt::format("{}\n__global__ void k({}* y, int n) {{\n"
                         "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                         "  if (i < n) {{ {}; }}\n}}\n",
                         declarations, type, statement),
             fmt::format("vars.n = 1000\n"
                         "buffers.y = {{ type = '{}', shape = 'n'{}{} }}\n"
                         "[[launch]]\nkernel = 'k'\ngrid = 4\nblock = 256\nargs = ['y', 'n']\n"
                         "[[check]]\nbuffer = 'y'\n{}\n",
                         type, keys.empty() ? "" : ", ", keys, check));
}

}  // namespace kernelpad
