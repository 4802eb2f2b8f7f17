#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reads and writes cubins and fatbins, with no driver.
namespace kernelpad::image {

struct KernelSymbol {
  std::string symbol;
  std::vector<uint32_t> parameter_bytes;
  std::optional<std::array<uint32_t, 3>> required_block;  // from .reqntid
  uint32_t most_registers = 255;                          // the limit that it was compiled under
};

struct VariableSymbol {
  std::string symbol;
  uint64_t bytes = 0;
};

struct Code {
  int architecture = 0;
  std::string bytes;
};

struct Contents {
  std::vector<Code> cubins;
  std::vector<Code> ptx;
  // From the cubins; empty if there are none.
  std::vector<KernelSymbol> kernels;
  std::vector<VariableSymbol> variables;
};

// Validates a cubin or a fatbin and unpacks it. The driver takes an image with no length, so only
// bytes that passed here may go to it. Throws Error that names `file` and the damage.
Contents inspect(std::string_view bytes, const std::string& file);

// Throws Error if some code is not for the architecture that it claims.
std::string make_fatbin(const std::vector<Code>& cubins, const std::vector<Code>& ptx);

}  // namespace kernelpad::image
