#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kernelpad::ptx {

enum class TypeKind : uint8_t {
  bits,
  unsigned_integer,
  signed_integer,
  floating,
  brain_floating,
  predicate,
  opaque,  // .texref, .samplerref and .surfref
};

// A fundamental type. A predicate counts as one byte.
struct Type {
  TypeKind kind = TypeKind::bits;
  uint8_t bytes = 4;
  bool packed = false;  // two halves: f16x2 and the like

  bool is_signed() const { return kind == TypeKind::signed_integer; }
  bool is_integer() const { return kind <= TypeKind::signed_integer && !packed; }
  bool is_float() const { return kind == TypeKind::floating || kind == TypeKind::brain_floating; }
  bool operator==(const Type&) const = default;
};

enum class Space : uint8_t { generic, global, constant, shared, local, parameter, reg };

// Names have no dot: "u32", "shared".
std::optional<Type> type_named(std::string_view name);
std::string_view name_of(Type type);
std::optional<Space> space_named(std::string_view name);

}  // namespace kernelpad::ptx
