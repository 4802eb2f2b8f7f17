#include "run/layout.h"

#include <algorithm>

#include <fmt/format.h>

namespace kernelpad {
namespace {

void collect(const Type& type, ScalarField place, std::vector<ScalarField>& fields) {
  if (type.kind == TypeKind::record) {
    const uint64_t start = place.offset;
    for (const Field& field : type.fields) {
      place.offset = start + field.offset;
      collect(field.type, place, fields);
    }
  } else if (type.kind == TypeKind::array) {
    place.repeats.push_back({type.count, type.target.at(0).bytes});
    collect(type.target[0], place, fields);
  } else if (type.kind == TypeKind::opaque) {
    place.repeats.push_back({type.bytes, 1});
    fields.push_back({TypeKind::unsigned_integer, 1, place.offset, place.repeats});
  } else {
    fields.push_back({type.kind, type.bytes, place.offset, place.repeats});
  }
}

// Debug information does not always tell a struct's namespace.
bool same_name(const std::string& left, const std::string& right) {
  return left == right || left.ends_with("::" + right) || right.ends_with("::" + left);
}

}  // namespace

std::vector<ScalarField> scalar_fields(const Type& type) {
  std::vector<ScalarField> fields;
  collect(type, {}, fields);
  return fields;
}

bool is_real(TypeKind kind) {
  return kind == TypeKind::half || kind == TypeKind::bfloat16 || kind == TypeKind::floating;
}

bool is_scalar(const Type& type) {
  return type.kind != TypeKind::record && type.kind != TypeKind::array &&
         type.kind != TypeKind::opaque;
}

std::string path_at(const Type& type, uint64_t offset) {
  if (type.kind == TypeKind::array) {
    const Type& item = type.target.at(0);
    return fmt::format("[{}]{}", offset / item.bytes, path_at(item, offset % item.bytes));
  }
  if (type.kind == TypeKind::opaque) {
    return fmt::format(".bytes[{}]", offset);
  }
  for (const Field& field : type.fields) {
    if (offset >= field.offset && offset < field.offset + field.type.bytes) {
      return (field.name.empty() ? "" : "." + field.name) +
             path_at(field.type, offset - field.offset);
    }
  }
  return "";
}

uint64_t uniform_real_count(const Type& type) {
  const std::vector<ScalarField> fields = scalar_fields(type);
  uint64_t total = 0;
  for (const ScalarField& field : fields) {
    if (!is_real(field.kind) || field.kind != fields[0].kind || field.bytes != fields[0].bytes) {
      return 0;
    }
    uint64_t count = 1;
    for (const ScalarField::Repeat& repeat : field.repeats) {
      count *= repeat.count;
    }
    total += count;
  }
  return total > 0 && total * fields[0].bytes == type.bytes ? total : 0;
}

bool same_layout(const Type& left, const Type& right) {
  if (!is_scalar(left) && left.kind != TypeKind::array) {
    // A struct that a kernel only points to may be known by name alone.
    const bool sized = left.bytes == right.bytes || left.bytes == 0 || right.bytes == 0;
    const auto same_field = [](const Field& one, const Field& other) {
      return one.offset == other.offset && same_layout(one.type, other.type);
    };
    return same_name(left.name, right.name) && sized &&
           (left.fields.empty() || right.fields.empty() ||
            std::ranges::equal(left.fields, right.fields, same_field));
  }
  return left.kind == right.kind && left.bytes == right.bytes &&
         (left.kind != TypeKind::array || same_layout(left.target.at(0), right.target.at(0)));
}

}  // namespace kernelpad
