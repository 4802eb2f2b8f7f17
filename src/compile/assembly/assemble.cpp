#include "compile/assembly/assemble.h"

#include <algorithm>
#include <filesystem>
#include <optional>

#include <fmt/format.h>

#include "compile/assembly/disassemble.h"
#include "compile/assembly/ptx_lines.h"
#include "compile/assembly/ptxas_report.h"
#include "compile/nvrtc/log.h"
#include "compile/nvrtc/options.h"
#include "compile/nvrtc/program.h"
#include "image/image.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

// NVRTC holds ptxas, but takes only C++. So PTX goes in as the inline assembly of this kernel,
// which closes the kernel first and opens another function last.
constexpr std::string_view carrier = "__kernelpad_carrier";
constexpr std::string_view carrier_end = "ret; } // the carried PTX follows";

bool is_module_header(std::string_view line) {
  return line.starts_with(".version") || line.starts_with(".target") ||
         line.starts_with(".address_size");
}

// NVRTC writes its own header and line information. Every other line keeps its place.
std::string carrying(const std::string& ptx) {
  std::string body;
  DebugLines debug;
  for (const std::string_view line : split_lines(ptx)) {
    if (!debug.holds(line) && !is_module_header(trimmed(line))) {
      body += line;
    }
    body += '\n';
  }
  return fmt::format(
      "extern \"C\" __global__ void {0}() {{ asm volatile(R\"kernelpad_ptx({1}\n{2}"
      ".func {0}_tail() {{)kernelpad_ptx\"); }}",
      carrier, carrier_end, body);
}

Program carrier_program(const std::string& ptx, int architecture, const Toolkit& toolkit) {
  Program program = {.name = "carrier.cu", .text = carrying(ptx)};
  program.options = command_line({.architecture = architecture, .assembly = true}, {}, toolkit);
  // Instructions such as wgmma exist only for a target like sm_90a.
  if (ptx.find(fmt::format(".target sm_{}a", architecture)) != std::string::npos) {
    std::ranges::replace(program.options, fmt::format("--gpu-architecture=sm_{}", architecture),
                         fmt::format("--gpu-architecture=sm_{}a", architecture));
  }
  return program;
}

// `shift` is the number of lines in front of the carried PTX.
[[noreturn]] void refuse(const std::string& log, int shift, int architecture) {
  std::string reason(trimmed(log));
  for (const LogEntry& entry : parse_log(log)) {
    if (entry.diagnostic.severity == Severity::error) {
      const int line = entry.diagnostic.where.line - shift;
      reason = (entry.from_ptxas && line > 0 ? fmt::format("line {}: ", line) : "") +
               entry.diagnostic.message;
      break;
    }
  }
  throw Error(fmt::format("this PTX does not assemble for sm_{}: {}", architecture, reason));
}

void remove_carrier(Assembly& assembly) {
  std::erase_if(assembly.kernels, [](const auto& kernel) { return kernel.symbol == carrier; });
  std::vector<CodeLine>& sass = assembly.sass;
  const auto begin = std::ranges::find(sass, fmt::format("{}:", carrier), &CodeLine::text);
  if (begin != sass.end()) {
    sass.erase(begin, std::find_if(begin + 1, sass.end(), starts_function));
  }
  if (!sass.empty() && sass.back().text.empty()) {
    sass.pop_back();
  }
}

Assembly assemble_ptx(const Image& image, int architecture, const Toolkit& toolkit,
                      std::vector<LoggedCall>& calls) {
  const ProgramOutput output =
      run_nvrtc(toolkit, carrier_program(image.ptx, architecture, toolkit), calls);
  const std::string_view front =
      std::string_view(output.ptx).substr(0, output.ptx.find(carrier_end));
  const int shift = std::ranges::count(front, '\n') + 1;
  if (output.outcome != Outcome::compiled) {
    refuse(output.log, shift, architecture);
  }
  Assembly assembly = read_assembly(output.cubin, read_ptxas_report(output.log), toolkit);
  remove_carrier(assembly);
  for (CodeLine& line : assembly.sass) {
    line.ptx_line = std::max(line.ptx_line - shift, 0);
    line.sources.clear();
    if (line.ptx_line > 0 && image.binary.empty()) {
      line.sources.push_back({image.name, line.ptx_line});
    }
  }
  return assembly;
}

// A cubin that comes alone is shown whatever it is for. None if the PTX has to be assembled.
std::optional<image::Code> cubin_for(const Image& image, int architecture) {
  if (image.binary.empty()) {
    return std::nullopt;
  }
  const std::vector<image::Code> cubins = image::inspect(image.binary, image.name).cubins;
  const auto found = std::ranges::find(cubins, architecture, &image::Code::architecture);
  if (found != cubins.end()) {
    return *found;
  }
  if (image.ptx.empty() && cubins.size() != 1) {
    throw Error(fmt::format("{} holds no code for sm_{}",
                            std::filesystem::path(image.name).filename().string(), architecture));
  }
  return image.ptx.empty() ? std::optional(cubins[0]) : std::nullopt;
}

}  // namespace

Assembly read_assembly(const std::string& cubin, std::vector<KernelResources> kernels,
                       const Toolkit& toolkit) {
  Assembly assembly = {.kernels = std::move(kernels), .architectures = toolkit.info.architectures};
  try {
    assembly.sass = disassemble(cubin);
  } catch (const Error& error) {
    assembly.problem = error.what();
  }
  return assembly;
}

Assembly assemble_image(const Image& image, int architecture, const Toolkit& toolkit,
                        std::vector<LoggedCall>& calls) {
  try {
    const std::optional<image::Code> cubin = cubin_for(image, architecture);
    if (!cubin) {
      return assemble_ptx(image, architecture, toolkit, calls);
    }
    Assembly assembly = read_assembly(cubin->bytes, {}, toolkit);
    for (CodeLine& line : assembly.sass) {
      line.ptx_line = 0;  // the PTX beside a cubin need not be what it was made from
    }
    if (cubin->architecture != architecture && !assembly.sass.empty()) {
      assembly.sass.insert(assembly.sass.begin(),
                           {fmt::format("// This cubin is for sm_{}.", cubin->architecture)});
    }
    return assembly;
  } catch (const Error& error) {
    return {.problem = error.what(), .architectures = toolkit.info.architectures};
  }
}

}  // namespace kernelpad::compile
