#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reads the DWARF that a -G compile leaves in PTX text into a tree of entries. It gives them no
// meaning, and keeps those tags and attributes too that have no name here.
namespace kernelpad::dwarf {

enum class Tag : uint32_t {
  none = 0,
  array_type = 0x01,
  class_type = 0x02,
  enumeration_type = 0x04,
  formal_parameter = 0x05,
  member = 0x0d,
  pointer_type = 0x0f,
  reference_type = 0x10,
  compile_unit = 0x11,
  structure_type = 0x13,
  subroutine_type = 0x15,
  typedef_name = 0x16,
  union_type = 0x17,
  inheritance = 0x1c,
  subrange_type = 0x21,
  base_type = 0x24,
  const_type = 0x26,
  enumerator = 0x28,
  subprogram = 0x2e,
  variable = 0x34,
  volatile_type = 0x35,
  restrict_type = 0x37,
  rvalue_reference_type = 0x42,
};

enum class Attribute : uint32_t {
  none = 0,
  location = 0x02,
  name = 0x03,
  byte_size = 0x0b,
  bit_size = 0x0d,
  const_value = 0x1c,
  upper_bound = 0x2f,
  abstract_origin = 0x31,
  address_class = 0x33,
  count = 0x37,
  data_member_location = 0x38,
  decl_file = 0x3a,
  decl_line = 0x3b,
  encoding = 0x3e,
  type = 0x49,
  linkage_name = 0x2007,
};

struct Value {
  Attribute attribute = Attribute::none;
  uint64_t number = 0;  // a constant in two's complement, a flag, or the offset of an entry
  std::string bytes;    // a string or a block
  std::string label;    // the PTX label or variable whose address is among the value's bytes
};

struct Entry {
  uint64_t offset = 0;
  Tag tag = Tag::none;
  std::vector<Value> values;
  std::vector<size_t> children;  // indices into Information::entries

  const Value* find(Attribute attribute) const;
  uint64_t number(Attribute attribute) const;        // 0 if absent
  std::string_view text(Attribute attribute) const;  // empty if absent
};

class Information {
 public:
  // Empty if the PTX has no DWARF. Takes time and memory in proportion to the text, whatever it
  // holds, and throws Error if it is damaged.
  explicit Information(std::string_view ptx);

  const std::vector<Entry>& entries() const { return entries_; }

  // The children of the compile units.
  std::vector<const Entry*> top_level() const;
  std::vector<const Entry*> children(const Entry& parent, Tag tag) const;

  // The entry that an attribute refers to; null if it is absent. Throws Error if there is none.
  const Entry* follow(const Entry& from, Attribute attribute) const;

 private:
  std::vector<Entry> entries_;  // by offset
};

// A member's offset in its record; nothing if it is not a constant.
std::optional<uint64_t> member_offset(const Entry& member);

}  // namespace kernelpad::dwarf
