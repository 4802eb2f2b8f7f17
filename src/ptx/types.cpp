#include "ptx/types.h"

#include <utility>

namespace kernelpad::ptx {
namespace {

using enum TypeKind;

constexpr std::pair<std::string_view, Type> types[] = {
    {"b32", {bits, 4}},
    {"b64", {bits, 8}},
    {"b16", {bits, 2}},
    {"b8", {bits, 1}},
    {"b128", {bits, 16}},
    {"u32", {unsigned_integer, 4}},
    {"u64", {unsigned_integer, 8}},
    {"u16", {unsigned_integer, 2}},
    {"u8", {unsigned_integer, 1}},
    {"s32", {signed_integer, 4}},
    {"s64", {signed_integer, 8}},
    {"s16", {signed_integer, 2}},
    {"s8", {signed_integer, 1}},
    {"f32", {floating, 4}},
    {"f64", {floating, 8}},
    {"f16", {floating, 2}},
    {"f16x2", {floating, 4, true}},
    {"bf16", {brain_floating, 2}},
    {"bf16x2", {brain_floating, 4, true}},
    {"pred", {predicate, 1}},
    {"texref", {opaque, 8}},
    {"samplerref", {opaque, 8}},
    {"surfref", {opaque, 8}},
};

constexpr std::pair<std::string_view, Space> spaces[] = {
    {"global", Space::global},
    {"const", Space::constant},
    {"shared", Space::shared},
    {"shared::cta", Space::shared},
    {"local", Space::local},
    {"param", Space::parameter},
    {"param::entry", Space::parameter},
    {"param::func", Space::parameter},
    {"reg", Space::reg},
};

}  // namespace

std::optional<Type> type_named(std::string_view name) {
  for (const auto& [spelling, type] : types) {
    if (spelling == name) {
      return type;
    }
  }
  return std::nullopt;
}

std::string_view name_of(Type type) {
  for (const auto& [spelling, candidate] : types) {
    if (candidate == type) {
      return spelling;
    }
  }
  return "?";
}

std::optional<Space> space_named(std::string_view name) {
  for (const auto& [spelling, space] : spaces) {
    if (spelling == name) {
      return space;
    }
  }
  return std::nullopt;
}

}  // namespace kernelpad::ptx
