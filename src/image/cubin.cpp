#include "image/cubin.h"

#include <map>

#include "image/bytes.h"
#include "image/elf_file.h"

// NVIDIA does not document what it adds to ELF. The values here are those that ptxas 12.4 to 13.0
// write.
namespace kernelpad::image {
namespace {

constexpr uint8_t kernel_flag = 0x10;               // in a symbol's st_other
constexpr int unlinked_variable_type = STT_LOPROC;  // where linked code has STT_OBJECT

// A section .nv.info.KERNEL is a run of these.
struct Attribute {
  static constexpr uint8_t with_payload = 4;  // the format in which `value` bytes follow

  static constexpr uint8_t required_block = 0x10;
  static constexpr uint8_t parameter = 0x17;
  static constexpr uint8_t register_limit = 0x1b;
  static constexpr uint8_t large_parameter = 0x45;  // in kernels with over 4 KiB of parameters

  uint8_t format;
  uint8_t kind;
  uint16_t value;
};

struct ParameterRecord {
  uint32_t unused;
  uint16_t ordinal;
  uint16_t offset;
  uint32_t size_and_flags;
};

int architecture_of(const Elf64_Ehdr& header) {
  switch (const int version = header.e_ident[EI_ABIVERSION]) {
    case 7:  // CUDA 12, up to compute capability 9.0
      return header.e_flags & 0xff;
    case 8:
      return (header.e_flags >> 8) & 0xff;
    default:
      throw Damage(fmt::format("it has cubin format {}, and Kernelpad reads 7 and 8", version));
  }
}

KernelSymbol read_kernel(std::string_view name, std::string_view attributes) {
  constexpr std::string_view what = "a kernel's description";
  KernelSymbol kernel{.symbol = std::string(name)};
  std::map<uint16_t, uint32_t> sizes;
  for (size_t offset = 0; offset < attributes.size();) {
    const auto attribute = read<Attribute>(attributes, offset, what);
    const size_t length = attribute.format == Attribute::with_payload ? attribute.value : 0;
    const std::string_view payload = slice(attributes, offset + sizeof attribute, length, what);
    offset += sizeof attribute + length;
    if (attribute.kind == Attribute::required_block) {
      kernel.required_block = read<std::array<uint32_t, 3>>(payload, 0, what);
    } else if (attribute.kind == Attribute::register_limit) {
      kernel.most_registers = attribute.value;
    } else if (attribute.kind == Attribute::parameter) {
      const auto record = read<ParameterRecord>(payload, 0, what);
      sizes[record.ordinal] = record.size_and_flags >> 18;
    } else if (attribute.kind == Attribute::large_parameter) {
      const auto record = read<ParameterRecord>(payload, 0, what);
      sizes[record.ordinal] = record.size_and_flags & 0xffff;
    }
  }
  for (const auto& [ordinal, size] : sizes) {
    if (ordinal != kernel.parameter_bytes.size()) {
      throw Damage("a kernel's description leaves out a parameter");
    }
    kernel.parameter_bytes.push_back(size);
  }
  return kernel;
}

bool is_kernel(const Symbol& symbol) {
  return symbol.section != nullptr && ELF64_ST_TYPE(symbol.entry.st_info) == STT_FUNC &&
         (symbol.entry.st_other & kernel_flag) != 0;
}

// The compiler's own data, such as string literals, has names that C++ cannot spell.
bool is_variable(const Symbol& symbol) {
  const int type = ELF64_ST_TYPE(symbol.entry.st_info);
  if (symbol.section == nullptr || (type != STT_OBJECT && type != unlinked_variable_type)) {
    return false;
  }
  const std::string_view home = symbol.section->name;
  return (home.starts_with(".nv.global") || home == ".nv.constant3") && is_identifier(symbol.name);
}

void check_extent(const Symbol& symbol) {
  const uint64_t room = symbol.section->header.sh_size;
  if (symbol.entry.st_value > room || symbol.entry.st_size > room) {
    throw Damage("a kernel or variable lies outside its section");
  }
}

}  // namespace

Cubin read_cubin(std::string_view bytes) {
  constexpr std::string_view prefix = ".nv.info.";
  const ElfFile file(bytes);
  std::map<std::string_view, std::string_view> descriptions;
  for (const Section& section : file.sections()) {
    if (section.name.starts_with(prefix)) {
      descriptions[section.name.substr(prefix.size())] = section.bytes;
    }
  }
  Cubin cubin{.architecture = architecture_of(file.header())};
  for (const Symbol& symbol : file.symbols()) {
    if (is_kernel(symbol)) {
      check_extent(symbol);
      if (!descriptions.contains(symbol.name)) {
        throw Damage("a kernel has no description");
      }
      cubin.kernels.push_back(read_kernel(symbol.name, descriptions[symbol.name]));
    } else if (is_variable(symbol)) {
      check_extent(symbol);
      cubin.variables.push_back({std::string(symbol.name), symbol.entry.st_size});
    }
  }
  return cubin;
}

}  // namespace kernelpad::image
