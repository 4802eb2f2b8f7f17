#include "image/elf_file.h"

#include <algorithm>

#include "image/bytes.h"

namespace kernelpad::image {
namespace {

Elf64_Ehdr read_header(std::string_view bytes) {
  const auto header = read<Elf64_Ehdr>(bytes, 0, "the ELF header");
  if (!bytes.starts_with(ELFMAG) || header.e_machine != EM_CUDA) {
    throw Damage("it is not an ELF file for an NVIDIA GPU");
  }
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB) {
    throw Damage("it is not 64-bit little-endian code");
  }
  if (header.e_shentsize != sizeof(Elf64_Shdr) ||
      (header.e_phnum > 0 && header.e_phentsize != sizeof(Elf64_Phdr))) {
    throw Damage("the ELF header gives a wrong size for its tables' entries");
  }
  return header;
}

void check_segments(std::string_view bytes, const Elf64_Ehdr& header) {
  const std::string_view table =
      slice(bytes, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr), "the segment table");
  for (size_t offset = 0; offset < table.size(); offset += sizeof(Elf64_Phdr)) {
    const auto segment = read<Elf64_Phdr>(table, offset, "the segment table");
    slice(bytes, segment.p_offset, segment.p_filesz, "a segment");
  }
}

// Unlinked code has types of its own for global, local, shared and reserved shared memory.
bool takes_no_room(uint32_t type) {
  return type == SHT_NOBITS || type == SHT_LOPROC + 0x7 || type == SHT_LOPROC + 0x9 ||
         type == SHT_LOPROC + 0xa || type == SHT_LOPROC + 0x15;
}

}  // namespace

ElfFile::ElfFile(std::string_view bytes) : header_(read_header(bytes)) {
  read_sections(bytes);
  check_segments(bytes, header_);
  read_symbols();
  for (const Section& table : sections_) {
    if (table.header.sh_type == SHT_REL || table.header.sh_type == SHT_RELA) {
      check_relocations(table);
    }
  }
}

void ElfFile::read_sections(std::string_view bytes) {
  const std::string_view table =
      slice(bytes, header_.e_shoff, header_.e_shnum * sizeof(Elf64_Shdr), "the section table");
  for (size_t offset = 0; offset < table.size(); offset += sizeof(Elf64_Shdr)) {
    Section next{.header = read<Elf64_Shdr>(table, offset, "the section table")};
    if (!takes_no_room(next.header.sh_type)) {
      next.bytes = slice(bytes, next.header.sh_offset, next.header.sh_size,
                         fmt::format("section {}", sections_.size()));
    }
    sections_.push_back(next);
  }
  const std::string_view names = section(header_.e_shstrndx).bytes;
  for (Section& each : sections_) {
    each.name = read_string(names, each.header.sh_name, "a section's name");
    section(each.header.sh_link);
  }
}

void ElfFile::read_symbols() {
  const auto table = std::ranges::find_if(
      sections_, [](const Section& each) { return each.header.sh_type == SHT_SYMTAB; });
  if (table == sections_.end() || table->header.sh_entsize != sizeof(Elf64_Sym)) {
    throw Damage("it has no symbol table");
  }
  const std::string_view names = section(table->header.sh_link).bytes;
  for (size_t offset = 0; offset < table->bytes.size(); offset += sizeof(Elf64_Sym)) {
    Symbol symbol{.entry = read<Elf64_Sym>(table->bytes, offset, "the symbol table")};
    symbol.name = read_string(names, symbol.entry.st_name, "a symbol's name");
    if (symbol.entry.st_shndx != SHN_UNDEF && symbol.entry.st_shndx < SHN_LORESERVE) {
      symbol.section = &section(symbol.entry.st_shndx);
    }
    symbols_.push_back(symbol);
  }
}

void ElfFile::check_relocations(const Section& table) const {
  const size_t stride = table.header.sh_type == SHT_REL ? sizeof(Elf64_Rel) : sizeof(Elf64_Rela);
  const Section& target = section(table.header.sh_info);
  for (size_t offset = 0; offset < table.bytes.size(); offset += stride) {
    const auto relocation = read<Elf64_Rel>(table.bytes, offset, "a relocation table");
    if (ELF64_R_SYM(relocation.r_info) >= symbols_.size() ||
        relocation.r_offset > target.header.sh_size) {
      throw Damage("a relocation lies outside its section or its symbol table");
    }
  }
}

const Section& ElfFile::section(uint64_t index) const {
  if (index >= sections_.size()) {
    throw Damage(fmt::format("it refers to section {}, but has {}", index,
                             counted(sections_.size(), "section")));
  }
  return sections_[index];
}

}  // namespace kernelpad::image
