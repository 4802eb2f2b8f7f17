#include "device/cuda/program.h"

#include <algorithm>
#include <map>
#include <set>

#include "ptx/parser.h"

namespace kernelpad::cuda {
namespace {

std::set<uint32_t> callees_of(const ptx::Function& function) {
  std::set<uint32_t> callees;
  for (const ptx::Instruction& instruction : function.instructions) {
    for (const ptx::Operand& operand : instruction.operands) {
      if (operand.kind == ptx::Operand::Kind::function) {
        callees.insert(operand.index);
      }
    }
  }
  return callees;
}

// Strikes off the functions that call no others, until none are left or only cycles are.
bool has_recursion(const ptx::Module& module) {
  std::map<uint32_t, std::set<uint32_t>> left;
  for (uint32_t index = 0; index < module.functions.size(); ++index) {
    left[index] = callees_of(module.functions[index]);
  }
  const auto is_leaf = [&](const auto& entry) {
    return std::ranges::none_of(entry.second,
                                [&](uint32_t callee) { return left.contains(callee); });
  };
  while (std::erase_if(left, is_leaf) > 0) {
  }
  return !left.empty();
}

std::vector<image::KernelSymbol> kernels_of(const ptx::Module& module) {
  std::vector<image::KernelSymbol> kernels;
  for (const ptx::Function& function : module.functions) {
    if (function.entry && function.defined) {
      kernels.push_back({.symbol = function.name, .required_block = function.required_threads});
      for (const ptx::Variable& parameter : function.parameters) {
        kernels.back().parameter_bytes.push_back(parameter.bytes);
      }
    }
  }
  return kernels;
}

bool mentions(const Image& image, const image::Contents& binary, std::string_view function) {
  const auto holds = [&](const std::string& code) { return code.find(function) != code.npos; };
  return holds(image.ptx) || std::ranges::any_of(binary.cubins, holds, &image::Code::bytes) ||
         std::ranges::any_of(binary.ptx, holds, &image::Code::bytes);
}

std::optional<ptx::Module> try_to_parse(const Image& image) {
  try {
    return ptx::parse(image.ptx, image.name);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

Program examine(const Image& image) {
  Program program;
  if (!image.binary.empty()) {
    program.binary = image::inspect(image.binary, image.name);
    program.kernels = program.binary.kernels;
  }
  program.prints = mentions(image, program.binary, "vprintf");
  program.asserts = mentions(image, program.binary, "__assertfail");
  // Beside a cubin, PTX with no functions has nothing to add.
  if (!program.kernels.empty() && image.ptx.find(".func") == std::string::npos) {
    return program;
  }
  if (const auto module = try_to_parse(image)) {
    program.recursive = has_recursion(*module);
    if (program.kernels.empty()) {
      program.kernels = kernels_of(*module);
    }
  }
  return program;
}

}  // namespace kernelpad::cuda
