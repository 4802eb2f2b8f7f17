#include "compile/debug/type_reader.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "compile/builtin_types.h"
#include "support/names.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

using dwarf::Attribute;
using dwarf::Entry;
using dwarf::Tag;

constexpr int most_parts = 100000;

TypeKind kind_of_encoding(uint64_t encoding, uint64_t bytes) {
  enum : uint64_t { boolean = 2, floating = 4, signed_integer = 5, signed_character = 6 };
  if (bytes > 8) {
    return TypeKind::opaque;
  }
  switch (encoding) {
    case boolean:
      return TypeKind::boolean;
    case floating:
      return bytes >= 4 ? TypeKind::floating : TypeKind::opaque;
    case signed_integer:
    case signed_character:
      return TypeKind::signed_integer;
    default:
      return TypeKind::unsigned_integer;
  }
}

// The DWARF lacks an enum's underlying type, so its values decide. Where they fit both, an enum
// narrower than int is taken for unsigned, as most are.
TypeKind kind_of_enum(const Type& type) {
  const auto has = [&](auto holds) {
    return std::ranges::any_of(type.enumerators, holds, &Enumerator::value);
  };
  const bool is_signed = has([](int64_t value) { return value < 0; }) || type.bytes == 8 ||
                         (type.bytes == 4 && !has([](int64_t value) { return value > INT32_MAX; }));
  return is_signed ? TypeKind::signed_integer : TypeKind::unsigned_integer;
}

class Reader {
 public:
  Reader(const dwarf::Information& information, const TypeNames& names)
      : information_(information), names_(names) {}

  struct Path {
    int depth = 0;
    bool in_record = false;
    bool shallow = false;  // behind a record's pointer, where a record could hold itself
  };

  Type type_of(const Entry& owner, Path path) {
    check_depth(++path.depth);
    if (++parts_ > most_parts) {
      throw Error(fmt::format("a type has more than {} members", grouped(most_parts)));
    }
    const Entry* written = information_.follow(owner, Attribute::type);
    Type type{.spelling = names_.spelling(written), .name = names_.name(written)};
    if (const Entry* entry = names_.underlying(written)) {
      type.bytes = entry->number(Attribute::byte_size);
      describe(type, *entry, path);
    }
    return type;
  }

 private:
  void describe(Type& type, const Entry& entry, Path path) {
    switch (entry.tag) {
      case Tag::base_type:
        type.kind = kind_of_encoding(entry.number(Attribute::encoding), type.bytes);
        break;
      case Tag::enumeration_type:
        describe_enum(type, entry);
        break;
      case Tag::pointer_type:
      case Tag::reference_type:
      case Tag::rvalue_reference_type:
        type.kind = TypeKind::pointer;
        type.bytes = 8;
        path.shallow = path.in_record;
        type.target.push_back(type_of(entry, path));
        break;
      case Tag::array_type:
        describe_array(type, entry, path);
        break;
      case Tag::structure_type:
      case Tag::class_type:
        describe_record(type, entry, path);
        break;
      default:
        break;
    }
  }

  void describe_enum(Type& type, const Entry& entry) const {
    for (const Entry* item : information_.children(entry, Tag::enumerator)) {
      const std::string name = demangled_name(std::string(item->text(Attribute::name)));
      type.enumerators.push_back({name.substr(name.rfind(':') + 1),
                                  static_cast<int64_t>(item->number(Attribute::const_value))});
    }
    type.kind = kind_of_enum(type);
  }

  void describe_array(Type& type, const Entry& entry, Path path) {
    const Type element = type_of(entry, path);
    const std::vector<uint64_t> counts = dimensions(information_, entry);
    check_depth(counts.size());
    Type array = element;
    std::string suffix;
    for (const uint64_t count : std::views::reverse(counts)) {
      suffix.insert(0, fmt::format("[{}]", count));
      array = {.kind = TypeKind::array,
               .spelling = element.spelling + suffix,
               .name = element.name + suffix,
               .bytes = array.bytes * count,
               .count = count,
               .target = {array}};
    }
    array.spelling = type.spelling;
    array.name = type.name;
    type = std::move(array);
  }

  void describe_record(Type& type, const Entry& entry, Path path) {
    // The half types are structs to the compiler, and a vector type that is only pointed to has no
    // layout in the DWARF. A struct that is called `half` is the user's own.
    std::optional<Type> builtin = builtin_type(type.name);
    if (builtin && builtin->name == type.name &&
        (builtin->kind != TypeKind::record || type.bytes == 0)) {
      builtin->spelling = type.spelling;
      type = std::move(*builtin);
      return;
    }
    type.kind = TypeKind::record;
    path.in_record = true;
    if (!path.shallow && !add_fields(type.fields, entry, 0, path)) {
      type.kind = TypeKind::opaque;
      type.fields.clear();
    }
  }

  // False if the record is more than a list of plain fields.
  bool add_fields(std::vector<Field>& fields, const Entry& record, uint64_t base, Path path) {
    check_depth(++path.depth);
    if (record.tag != Tag::structure_type && record.tag != Tag::class_type) {
      return false;
    }
    for (const Entry* member : information_.children(record, Tag::member)) {
      // NVRTC describes a class as C would: bases and virtual tables are members with such names.
      const std::string name(member->text(Attribute::name));
      const bool is_virtual = name == "__vptr" || name.starts_with("__v_");
      const bool lends_fields = name.empty() || name.starts_with("__b_");
      const std::optional<uint64_t> offset = dwarf::member_offset(*member);
      const Entry* type = names_.underlying(information_.follow(*member, Attribute::type));
      if (is_virtual || !offset || type == nullptr ||
          member->find(Attribute::bit_size) != nullptr) {
        return false;
      }
      if (!lends_fields) {
        fields.push_back({name, base + *offset, type_of(*member, path)});
      } else if (!add_fields(fields, *type, base + *offset, path)) {
        return false;
      }
    }
    return true;
  }

  const dwarf::Information& information_;
  const TypeNames& names_;
  int parts_ = 0;
};

}  // namespace

Type type_of(const Entry& owner, const dwarf::Information& information, const TypeNames& names) {
  return Reader(information, names).type_of(owner, {});
}

}  // namespace kernelpad::compile
