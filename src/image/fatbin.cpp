#include "image/fatbin.h"

#include <lz4.h>
#include <zstd.h>

#include "image/bytes.h"

// The layout is undocumented. It is as the fatbinary tool and libnvfatbin write it.
namespace kernelpad::image {
namespace {

constexpr uint64_t most_unpacked_bytes = uint64_t{1} << 30;  // in all of a fatbin's entries

struct FileHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t header_bytes;
  uint64_t entries_bytes;
};

// Offsets count from the start of the entry.
struct EntryHeader {
  static constexpr uint16_t ptx = 1;
  static constexpr uint16_t cubin = 2;

  static constexpr uint64_t lz4_flag = 0x2000;
  static constexpr uint64_t zstd_flag = 0x8000;

  uint16_t kind;
  uint16_t version;
  uint32_t header_bytes;
  uint64_t payload_bytes;  // with padding
  uint32_t compressed_bytes;
  uint32_t options_offset;  // of an Extent
  uint32_t code_version;
  uint32_t architecture;
  uint32_t name_offset;
  uint32_t name_bytes;
  uint64_t flags;
  uint64_t obfuscation_key;
  uint64_t unpacked_bytes;
};

struct Extent {
  uint32_t offset;
  uint32_t bytes;
};

// The driver follows these offsets, though nothing here needs what they lead to.
void check_strings(const EntryHeader& entry, std::string_view header) {
  slice(header, entry.name_offset, entry.name_bytes, "an entry's name");
  if (entry.options_offset != 0) {
    const auto options = read<Extent>(header, entry.options_offset, "an entry's option list");
    slice(header, options.offset, options.bytes, "an entry's option list");
  }
}

std::string decompress(const EntryHeader& entry, std::string_view payload) {
  const std::string_view packed = slice(payload, 0, entry.compressed_bytes, "a compressed entry");
  std::string code(entry.unpacked_bytes, '\0');
  const size_t made =
      (entry.flags & EntryHeader::zstd_flag) != 0
          ? ZSTD_decompress(code.data(), code.size(), packed.data(), packed.size())
          : LZ4_decompress_safe(packed.data(), code.data(), packed.size(), code.size());
  if (made != code.size()) {
    throw Damage("a compressed entry does not unpack to its stated size");
  }
  return code;
}

std::string unpack(const EntryHeader& entry, std::string_view payload, uint64_t& allowance) {
  if ((entry.flags & (EntryHeader::lz4_flag | EntryHeader::zstd_flag)) == 0) {
    if (entry.compressed_bytes != 0) {
      throw Damage("an entry is compressed in an unknown way");
    }
    return std::string(payload);
  }
  if (entry.unpacked_bytes > allowance) {
    throw Damage(fmt::format("it unpacks to more than {}", byte_size(most_unpacked_bytes)));
  }
  allowance -= entry.unpacked_bytes;
  return decompress(entry, payload);
}

std::string ptx_text(std::string code) {
  const size_t end = code.find('\0');
  if (end == std::string::npos || code.find(".version") > end) {
    throw Damage("a PTX entry does not hold PTX");
  }
  code.resize(end);
  return code;
}

std::string_view entries_of(std::string_view bytes) {
  const auto header = read<FileHeader>(bytes, 0, "the header");
  if (header.version != 1 || header.header_bytes != sizeof header) {
    throw Damage("its header is of an unknown version");
  }
  return slice(bytes, sizeof header, header.entries_bytes, "the list of entries");
}

}  // namespace

Contents unpack_fatbin(std::string_view bytes) {
  Contents contents;
  uint64_t allowance = most_unpacked_bytes;
  for (std::string_view rest = entries_of(bytes); !rest.empty();) {
    const auto entry = read<EntryHeader>(rest, 0, "an entry's header");
    if (entry.header_bytes < sizeof entry) {
      throw Damage("an entry's header is too short");
    }
    check_strings(entry, slice(rest, 0, entry.header_bytes, "an entry's header"));
    const auto payload = slice(rest, entry.header_bytes, entry.payload_bytes, "an entry");
    rest.remove_prefix(entry.header_bytes + payload.size());
    const int architecture = entry.architecture;
    if (entry.kind == EntryHeader::cubin) {
      contents.cubins.push_back({architecture, unpack(entry, payload, allowance)});
    } else if (entry.kind == EntryHeader::ptx) {
      contents.ptx.push_back({architecture, ptx_text(unpack(entry, payload, allowance))});
    }
  }
  if (contents.cubins.empty() && contents.ptx.empty()) {
    throw Damage("it holds no cubin and no PTX");
  }
  return contents;
}

uint64_t fatbin_length(const void* fatbin) {
  FileHeader header;
  std::memcpy(&header, fatbin, sizeof header);
  return sizeof header + header.entries_bytes;
}

}  // namespace kernelpad::image
