#pragma once

#include <string_view>
#include <vector>

#include <elf.h>

namespace kernelpad::image {

struct Section {
  Elf64_Shdr header;
  std::string_view name;
  std::string_view bytes;  // empty for memory that takes no room in the file
};

struct Symbol {
  Elf64_Sym entry;
  std::string_view name;
  const Section* section = nullptr;  // null if the symbol is not defined here
};

// A GPU's ELF file, in which every table, name and index was found to be in bounds.
// It views the caller's bytes.
class ElfFile {
 public:
  // Throws Damage.
  explicit ElfFile(std::string_view bytes);
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  const Elf64_Ehdr& header() const { return header_; }
  const std::vector<Section>& sections() const { return sections_; }
  const std::vector<Symbol>& symbols() const { return symbols_; }

 private:
  void read_sections(std::string_view bytes);
  void read_symbols();
  void check_relocations(const Section& table) const;
  const Section& section(uint64_t index) const;

  Elf64_Ehdr header_;
  std::vector<Section> sections_;
  std::vector<Symbol> symbols_;
};

}  // namespace kernelpad::image
