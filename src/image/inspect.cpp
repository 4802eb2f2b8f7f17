#include <set>

#include <elf.h>

#include "image/bytes.h"
#include "image/cubin.h"
#include "image/fatbin.h"
#include "image/image.h"
#include "support/error.h"

namespace kernelpad::image {
namespace {

// Cubins for different architectures mostly repeat one another.
template <typename Item>
void add_new(std::vector<Item>& list, std::vector<Item> more, std::set<std::string>& seen) {
  for (Item& item : more) {
    if (seen.insert(item.symbol).second) {
      list.push_back(std::move(item));
    }
  }
}

Contents inspect_cubin(std::string_view bytes) {
  Cubin cubin = read_cubin(bytes);
  return {.cubins = {{cubin.architecture, std::string(bytes)}},
          .kernels = std::move(cubin.kernels),
          .variables = std::move(cubin.variables)};
}

Contents inspect_fatbin(std::string_view bytes) {
  Contents contents = unpack_fatbin(bytes);
  std::set<std::string> seen;
  for (const Code& code : contents.cubins) {
    try {
      Cubin cubin = read_cubin(code.bytes);
      add_new(contents.kernels, std::move(cubin.kernels), seen);
      add_new(contents.variables, std::move(cubin.variables), seen);
    } catch (const Damage& damage) {
      throw Damage(fmt::format("in the cubin for sm_{}, {}", code.architecture, damage.what()));
    }
  }
  return contents;
}

bool is_host_code(std::string_view bytes) {
  return bytes.starts_with(ELFMAG) && bytes.size() >= sizeof(Elf64_Ehdr) &&
         read<Elf64_Ehdr>(bytes, 0, "the ELF header").e_machine != EM_CUDA;
}

}  // namespace

Contents inspect(std::string_view bytes, const std::string& file) {
  const auto refusal = [&](std::string_view reason) {
    const std::string name = file.substr(file.rfind('/') + 1);
    return Error(fmt::format("{} {}", name, reason), {file});
  };
  if (bytes.empty()) {
    throw refusal("is empty");
  }
  if (is_host_code(bytes)) {
    throw refusal("holds code for a host processor, not for a GPU; make a cubin with nvcc -cubin");
  }
  const bool fatbin = bytes.starts_with(fatbin_magic);
  if (!fatbin && !bytes.starts_with(ELFMAG)) {
    throw refusal("is not a cubin or a fatbin: it starts with the signature of neither");
  }
  try {
    return fatbin ? inspect_fatbin(bytes) : inspect_cubin(bytes);
  } catch (const Damage& damage) {
    throw refusal(fmt::format("is a damaged {}: {}", fatbin ? "fatbin" : "cubin", damage.what()));
  }
}

}  // namespace kernelpad::image
