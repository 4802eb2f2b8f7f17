#include "run/harness/declarations.h"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/format.h>

#include "compile/builtin_types.h"
#include "run/layout.h"
#include "support/text.h"

namespace kernelpad {
namespace {

// NVRTC has float4 and its kin built in, but not the pairs of half types.
bool is_builtin_vector(const Type& type) {
  return type.kind == TypeKind::record && !type.name.starts_with("__") && builtin_type(type.name);
}

uint64_t natural_alignment(const Type& type) {
  if (is_builtin_vector(type) && type.fields.size() != 3) {
    return std::min<uint64_t>(type.bytes, 16);
  }
  uint64_t alignment = is_scalar(type) ? type.bytes : 1;
  for (const Field& field : type.fields) {
    alignment = std::max(alignment, natural_alignment(field.type));
  }
  return type.kind == TypeKind::array ? natural_alignment(type.target.at(0)) : alignment;
}

bool is_packed(const Type& record) {
  return record.bytes % natural_alignment(record) != 0 ||
         std::ranges::any_of(record.fields, [](const Field& field) {
           return field.offset % natural_alignment(field.type) != 0;
         });
}

bool is_aligned(const ScalarField& field, uint64_t element_bytes) {
  uint64_t steps = field.offset | element_bytes;
  for (const ScalarField::Repeat& repeat : field.repeats) {
    steps |= repeat.stride;
  }
  return steps % field.bytes == 0;
}

// Bit-fields with no name, which a braced initialiser skips.
std::string padding(uint64_t bytes) {
  std::string text;
  for (uint64_t byte = 0; byte < bytes; ++byte) {
    text += " char : 8;";
  }
  return text;
}

std::string layout_of(const Type& type, const std::string& name) {
  const std::vector<ScalarField> fields = scalar_fields(type);
  std::string visits;
  for (size_t index = 0; index < fields.size(); ++index) {
    const ScalarField& field = fields[index];
    std::string offset = std::to_string(field.offset);
    for (size_t depth = 0; depth < field.repeats.size(); ++depth) {
      const auto [count, stride] = field.repeats[depth];
      visits += fmt::format("    for (Word at{0} = 0; at{0} < {1}; ++at{0})\n", depth, count);
      offset += fmt::format(" + at{} * {}", depth, stride);
    }
    visits +=
        fmt::format("    visit(Field<{}, {}, {}>(), {});\n", scalar_name(field.kind, field.bytes),
                    index, is_aligned(field, type.bytes), offset);
  }
  return fmt::format(
      "template <> struct Layout<{}> {{\n"
      "  static constexpr int fields = {};\n"
      "  template <class Visit> static void each(Visit visit) {{\n{}  }}\n}};\n",
      name, fields.size(), visits);
}

}  // namespace

std::string scalar_name(TypeKind kind, uint64_t bytes) {
  constexpr std::array integers = {"char", "short", "int", "long long"};
  switch (kind) {
    case TypeKind::boolean:
      return "bool";
    case TypeKind::half:
      return "Half";
    case TypeKind::bfloat16:
      return "Bfloat16";
    case TypeKind::floating:
      return bytes == sizeof(float) ? "float" : "double";
    default:
      return fmt::format("{} {}", kind == TypeKind::signed_integer ? "signed" : "unsigned",
                         integers.at(std::countr_zero(bytes)));
  }
}

std::string Declarations::name_of(const Type& type) {
  if (is_scalar(type)) {
    return scalar_name(type.kind, type.bytes);
  }
  return is_builtin_vector(type) ? type.name : declare_record(type);
}

std::string Declarations::element(const Type& type) {
  std::string name = name_of(type);
  if (layouts_.insert(name).second) {
    text_ += layout_of(type, name);
  }
  add_alias(type.spelling, name);
  return name;
}

std::string Declarations::declare_record(const Type& type) {
  std::string members;
  uint64_t end = 0;
  for (const Field& field : type.fields) {
    if (field.offset < end) {
      continue;  // an empty member that shares its place
    }
    const std::string name = field.name.empty() ? fmt::format("at{}", field.offset) : field.name;
    members += padding(field.offset - end) + member(field.type, name);
    end = field.offset + field.type.bytes;
  }
  members += type.kind == TypeKind::opaque ? fmt::format(" unsigned char bytes[{}];", type.bytes)
                                           : padding(type.bytes - end);

  // Structs with no name of their own differ by their members.
  const auto [record, is_new] =
      records_.try_emplace(type.name + members, fmt::format("Struct{}", records_.size()));
  if (is_new) {
    const std::string text = fmt::format("struct {} {{{} }};\n", record->second, members);
    text_ += is_packed(type) ? "#pragma pack(push, 1)\n" + text + "#pragma pack(pop)\n" : text;
    text_ += fmt::format("static_assert(sizeof({}) == {});\n", record->second, type.bytes);
    add_alias(type.name.substr(type.name.rfind(':') + 1), record->second);
  }
  return record->second;
}

std::string Declarations::member(const Type& type, const std::string& name) {
  if (type.kind == TypeKind::array) {
    return member(type.target.at(0), fmt::format("{}[{}]", name, type.count));
  }
  return fmt::format(" {} {};", name_of(type), name);
}

void Declarations::add_alias(const std::string& alias, const std::string& name) {
  if (is_identifier(alias) && !builtin_type(alias) && aliases_.insert(alias).second) {
    // In two steps, since the alias may be a name that the harness has too.
    text_ += fmt::format("using Alias{0} = {1};\nnamespace user {{ using {2} = Alias{0}; }}\n",
                         aliases_.size(), name, alias);
  }
}

}  // namespace kernelpad
