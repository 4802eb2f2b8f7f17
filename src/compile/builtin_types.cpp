#include "compile/builtin_types.h"

#include <algorithm>
#include <map>
#include <string>

#include "compile/source/tokens.h"
#include "support/text.h"

namespace kernelpad {
namespace {

using Types = std::map<std::string, Type, std::less<>>;

Type scalar(TypeKind kind, const std::string& name, uint64_t bytes) {
  return {.kind = kind, .spelling = name, .name = name, .bytes = bytes};
}

Type vector_of(const Type& element, int count, const std::string& name) {
  Type type = scalar(TypeKind::record, name, element.bytes * count);
  for (int index = 0; index < count; ++index) {
    type.fields.push_back({std::string(1, "xyzw"[index]), element.bytes * index, element});
  }
  return type;
}

void add_scalars(Types& types) {
  const auto add = [&](TypeKind kind, const std::string& name, uint64_t bytes) {
    types[name] = scalar(kind, name, bytes);
  };
  add(TypeKind::boolean, "bool", 1);
  add(TypeKind::signed_integer, "signed char", 1);
  for (const auto& [name, bytes] : std::map<std::string, int>{
           {"char", 1}, {"short", 2}, {"int", 4}, {"long", 8}, {"long long", 8}}) {
    add(TypeKind::signed_integer, name, bytes);
    add(TypeKind::unsigned_integer, "unsigned " + name, bytes);
  }
  add(TypeKind::half, "__half", 2);
  add(TypeKind::bfloat16, "__nv_bfloat16", 2);
  add(TypeKind::floating, "float", 4);
  add(TypeKind::floating, "double", 8);
}

void add_vectors(Types& types) {
  const auto add = [&](const std::string& element, int count, const std::string& name) {
    types[name] = vector_of(types.at(element), count, name);
  };
  const std::map<std::string, std::string> elements = {{"char", "signed char"},
                                                       {"uchar", "unsigned char"},
                                                       {"short", "short"},
                                                       {"ushort", "unsigned short"},
                                                       {"int", "int"},
                                                       {"uint", "unsigned int"},
                                                       {"long", "long"},
                                                       {"ulong", "unsigned long"},
                                                       {"longlong", "long long"},
                                                       {"ulonglong", "unsigned long long"},
                                                       {"float", "float"},
                                                       {"double", "double"}};
  for (const auto& [stem, element] : elements) {
    for (int count = 1; count <= 4; ++count) {
      add(element, count, stem + std::to_string(count));
    }
  }
  add("unsigned int", 3, "dim3");
  add("__half", 2, "__half2");
  add("__nv_bfloat16", 2, "__nv_bfloat162");
}

void add_aliases(Types& types) {
  const std::map<std::string, std::string> standard = {
      {"int8_t", "signed char"}, {"uint8_t", "unsigned char"},
      {"int16_t", "short"},      {"uint16_t", "unsigned short"},
      {"int32_t", "int"},        {"uint32_t", "unsigned int"},
      {"int64_t", "long long"},  {"uint64_t", "unsigned long long"},
      {"intptr_t", "long long"}, {"uintptr_t", "unsigned long long"},
      {"intmax_t", "long long"}, {"uintmax_t", "unsigned long long"},
      {"ptrdiff_t", "long"},     {"size_t", "unsigned long"}};
  for (const auto& [alias, name] : standard) {
    types[alias] = types.at(name);
    types["std::" + alias] = types.at(name);
  }
  for (const std::string alias : {"half", "half2", "nv_bfloat16", "nv_bfloat162"}) {
    types[alias] = types.at("__" + alias);
  }
}

Types make_types() {
  Types types;
  add_scalars(types);
  add_vectors(types);
  add_aliases(types);
  return types;
}

// The usual order of an integer type's words. Empty if they make no integer type.
std::string integer_name(const std::vector<compile::Token>& words) {
  const auto count = [&](std::string_view word) {
    return std::ranges::count(words, word, &compile::Token::text);
  };
  const auto signs = count("signed") + count("unsigned");
  const auto widths = count("char") + count("short") + std::min<long>(count("long"), 1);
  const auto known = signs + count("char") + count("short") + count("long") + count("int");
  if (words.empty() || known != std::ssize(words) || signs > 1 || widths > 1 || count("long") > 2 ||
      count("int") + count("char") > 1) {
    return {};
  }
  const std::string sign = count("unsigned") != 0 ? "unsigned " : "";
  if (count("char") != 0) {
    return count("signed") != 0 ? "signed char" : sign + "char";
  }
  if (count("long") != 0) {
    return sign + (count("long") == 2 ? "long long" : "long");
  }
  return sign + (count("short") != 0 ? "short" : "int");
}

}  // namespace

std::optional<Type> builtin_type(std::string_view spelling) {
  static const Types types = make_types();
  const std::string integer = integer_name(compile::tokenize(spelling).code);
  const auto found = types.find(integer.empty() ? trimmed(spelling) : integer);
  if (found == types.end()) {
    return std::nullopt;
  }
  Type type = found->second;
  type.spelling = trimmed(spelling);
  return type;
}

}  // namespace kernelpad
