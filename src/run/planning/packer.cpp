#include "run/planning/packer.h"

#include <algorithm>
#include <cstring>
#include <ranges>

#include <fmt/format.h>

#include "compile/builtin_types.h"
#include "experiment/table.h"
#include "experiment/tokens.h"
#include "run/layout.h"
#include "run/scalars.h"
#include "support/text.h"

namespace kernelpad {
namespace {

std::string first_word(const Node& node) {
  const std::vector<Token> tokens = split_tokens(node.string);
  return tokens.empty() ? "" : std::string(tokens[0].text);
}

// { type = "float", value = "a" }, unless those are the fields of the parameter's own struct.
bool is_stated(const Type& type, const Node& node) {
  const bool own = std::ranges::find(type.fields, "type", &Field::name) != type.fields.end();
  return node.kind == Node::Kind::table && node.find("type") != nullptr && !own;
}

Type stated_type(const Node& node) {
  const Table table(node, "an argument that states its type", {"type", "value"});
  const Node& name = table.required_string("type");
  if (table.find("value") == nullptr) {
    throw Error("an argument that states its type needs a 'value'", node.where);
  }
  const std::string_view spelling = trimmed(name.string);
  const bool pointer = spelling.ends_with('*');
  std::optional<Type> type = builtin_type(spelling.substr(0, spelling.size() - (pointer ? 1 : 0)));
  if (!type) {
    throw Error(fmt::format("'{}' is not a scalar, vector or pointer type", spelling), name.where);
  }
  if (pointer) {
    return {TypeKind::pointer, name.string, name.string, sizeof(Address), 0, {*type}};
  }
  return *type;
}

// Of a scalar or vector: three components are aligned like one.
uint64_t alignment_of(const Type& type) {
  return type.fields.size() == 3 ? type.bytes / 3 : std::min<uint64_t>(type.bytes, 16);
}

uint64_t round_up(uint64_t value, uint64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

Type array_of(const Type& item, uint64_t count) {
  const std::string name = fmt::format("{} × {}", count, item.spelling);
  return {TypeKind::array, name, name, item.bytes * count, count, {item}};
}

// A list holds all of a buffer's elements, either flat or nested like its shape.
Type list_type(const PlannedBuffer& buffer, const Node& list, const std::string& what) {
  const size_t size = list.children.size();
  const bool nested = size > 0 && list.children[0].kind == Node::Kind::list;
  if (size == buffer.count && !(nested && is_scalar(buffer.type))) {
    return array_of(buffer.type, size);
  }
  if (!nested || size != buffer.shape[0]) {
    throw Error(fmt::format("{} has {}, but the buffer has {}", what, counted(size, "item"),
                            counted(buffer.count, "element")),
                list.where);
  }
  Type type = buffer.type;
  for (const uint64_t extent : std::views::reverse(buffer.shape)) {
    type = array_of(type, extent);
  }
  return type;
}

}  // namespace

std::optional<size_t> find_buffer(const std::vector<PlannedBuffer>& buffers,
                                  std::string_view name) {
  const auto found = std::ranges::find(buffers, name, &PlannedBuffer::name);
  return found == buffers.end() ? std::nullopt : std::optional<size_t>(found - buffers.begin());
}

PackedValue Packer::argument(const Type& type, const Node& node, const std::string& what) {
  packing_contents_ = false;
  value_ = {std::vector<std::byte>(type.bytes)};
  pack({type, 0, what}, node);
  return value_;
}

std::vector<std::byte> Packer::contents(const PlannedBuffer& buffer, const Node& node,
                                        const std::string& what) {
  const Type type = node.kind == Node::Kind::list ? list_type(buffer, node, what) : buffer.type;
  if (constexpr uint64_t largest = uint64_t{1} << 28; type.bytes > largest) {
    throw Error(fmt::format("{} is past the limit of {} for a list", what, byte_size(largest)),
                node.where);
  }
  packing_contents_ = true;
  value_ = {std::vector<std::byte>(type.bytes)};
  pack({type, 0, what}, node);
  if (!value_.pointers.empty()) {
    throw Error(fmt::format("{} cannot hold the address of a buffer", what), node.where);
  }
  return value_.bytes;
}

void Packer::pack(const Target& target, const Node& node) {
  const Type& type = target.type;
  const bool untyped = type.kind == TypeKind::opaque || type.kind == TypeKind::any_integer;
  if (is_stated(type, node)) {
    pack_stated(target, node);
  } else if (type.kind == TypeKind::pointer ||
             (untyped && type.bytes == sizeof(Address) && is_pointer_value(node))) {
    pack_pointer(target, node);
  } else if (is_pointer_value(node)) {
    throw Error(fmt::format("{} is not a pointer, but is given '{}'; its type is {}", target.what,
                            node.string, type.spelling),
                node.where);
  } else if (type.kind == TypeKind::opaque) {
    pack_opaque(target, node);
  } else if (type.kind == TypeKind::record) {
    pack_record(target, node);
  } else if (type.kind == TypeKind::array) {
    pack_array(target, node);
  } else {
    pack_number(target, node);
  }
}

void Packer::pack_stated(const Target& target, const Node& node) {
  const Type stated = stated_type(node);
  const TypeKind kind = target.type.kind;
  const bool open = kind == TypeKind::opaque ||
                    (kind == TypeKind::any_integer && stated.kind != TypeKind::floating);
  if (stated.bytes != target.type.bytes || (!open && !same_layout(stated, target.type))) {
    throw Error(fmt::format("{} is {} of {}, but the argument is {} of {}", target.what,
                            target.type.spelling, counted(target.type.bytes, "byte"),
                            stated.spelling, stated.bytes),
                node.where);
  }
  pack({open ? stated : target.type, target.offset, target.what}, *node.find("value"));
}

// A list of typed values is laid out as a C struct.
void Packer::pack_opaque(const Target& target, const Node& node) {
  if (spreads(node) && real_of(scope_.evaluate(node, target.what)) == 0) {
    return;
  }
  const auto typed = [&](const Node& item) {
    return is_stated({}, item) || is_pointer_value(item);
  };
  if (node.kind != Node::Kind::list || !std::ranges::all_of(node.children, typed)) {
    throw Error(fmt::format("{} has {} of a type that cannot be known; state it, as in "
                            "{{ type = \"float\", value = 1 }}, or list a struct's fields that way",
                            target.what, counted(target.type.bytes, "byte")),
                node.where);
  }
  Type record = {TypeKind::record};
  uint64_t alignment = 1;
  for (const Node& item : node.children) {
    const Type type = is_pointer_value(item) ? Type{.bytes = sizeof(Address)} : stated_type(item);
    alignment = std::max(alignment, alignment_of(type));
    record.fields.push_back({"", round_up(record.bytes, alignment_of(type)), type});
    record.bytes = record.fields.back().offset + type.bytes;
  }
  if (round_up(record.bytes, alignment) != target.type.bytes) {
    throw Error(fmt::format("{} has {}, but these fields make {}", target.what,
                            counted(target.type.bytes, "byte"), round_up(record.bytes, alignment)),
                node.where);
  }
  pack_record({record, target.offset, target.what}, node);
}

void Packer::pack_record(const Target& target, const Node& node) {
  const std::vector<Field>& fields = target.type.fields;
  std::vector<std::string> names;
  std::ranges::transform(fields, std::back_inserter(names), &Field::name);
  const bool by_name = node.kind == Node::Kind::table;
  const bool by_place = node.kind == Node::Kind::list && node.children.size() == fields.size();
  if (by_name) {
    const Table known_keys(node, target.what, names);
  } else if (!by_place && !spreads(node)) {
    throw Error(fmt::format("{} is {}, so it takes a table or a list of {}", target.what,
                            target.type.spelling, listed(names)),
                node.where);
  }
  for (size_t index = 0; index < fields.size(); ++index) {
    const Field& field = fields[index];
    const std::string what = fmt::format("field '{}' of {}", field.name, target.what);
    const Node* value = by_place ? &node.children[index] : &node;
    if (by_name) {
      value = node.find(field.name);
    }
    if (value == nullptr) {
      throw Error(fmt::format("{} has no value", what), node.where);
    }
    pack({field.type, target.offset + field.offset, what}, *value);
  }
}

void Packer::pack_array(const Target& target, const Node& node) {
  const Type& item = target.type.target.at(0);
  const bool listed_out =
      node.kind == Node::Kind::list && node.children.size() == target.type.count;
  if (!listed_out && !spreads(node)) {
    throw Error(
        fmt::format("{} takes a list of {}", target.what, counted(target.type.count, "item")),
        node.where);
  }
  for (uint64_t index = 0; index < target.type.count; ++index) {
    pack({item, target.offset + index * item.bytes,
          fmt::format("item {} of {}", index, target.what)},
         listed_out ? node.children[index] : node);
  }
}

void Packer::pack_pointer(const Target& target, const Node& node) {
  if (trimmed(node.string) == "nullptr") {
    return;
  }
  const std::string name = first_word(node);
  const std::optional<size_t> index = find_buffer(buffers_, name);
  if (!index) {
    std::vector<std::string> names;
    std::ranges::transform(buffers_, std::back_inserter(names), &PlannedBuffer::name);
    const std::string given =
        name.empty() ? std::string(describe(node.kind)) : fmt::format("'{}'", name);
    throw Error(
        fmt::format("{} is {}, which takes a buffer or \"nullptr\", and {} is not a buffer{}",
                    target.what, target.type.spelling, given, suggestion(name, names)),
        node.where);
  }
  Node offset = node;
  offset.string = trimmed(trimmed(node.string).substr(name.size()));
  if (!offset.string.empty() && offset.string[0] != '+' && offset.string[0] != '-') {
    throw Error(fmt::format(R"({} takes "{}" or "{} + elements", not "{}")", target.what, name,
                            name, node.string),
                node.where);
  }
  const auto count = static_cast<int64_t>(buffers_[*index].count);
  const int64_t elements =
      offset.string.empty() ? 0 : scope_.integer(offset, "the offset into " + name, 0, count);
  value_.pointers.push_back(
      {target.offset, *index, elements * element_bytes(target, *index, node)});
}

// Checks that the pointer may take the buffer, and gives the size of the elements that it gets.
uint64_t Packer::element_bytes(const Target& target, size_t buffer, const Node& node) {
  const Type& held = buffers_[buffer].type;
  const Type* wanted = target.type.kind == TypeKind::pointer ? &target.type.target.at(0) : &held;
  while (wanted->kind == TypeKind::array && !same_layout(*wanted, held)) {
    wanted = &wanted->target.at(0);
  }
  Type taken = held;
  if (wanted->name != "void" && !same_layout(*wanted, held)) {
    taken = builtin_type(wanted->name).value_or(*wanted);
    const bool converts = reference_types_ != nullptr && uniform_real_count(held) > 0 &&
                          uniform_real_count(held) == uniform_real_count(taken);
    if (!converts) {
      throw Error(
          fmt::format("{} is {}, but buffer '{}' holds {}, not {}", target.what,
                      target.type.spelling, buffers_[buffer].name, held.spelling, wanted->name),
          node.where);
    }
  }
  if (reference_types_ != nullptr) {
    const Type& earlier = reference_types_->try_emplace(buffer, taken).first->second;
    if (!same_layout(earlier, taken)) {
      throw Error(fmt::format("the references take buffer '{}' both as {} and as {}",
                              buffers_[buffer].name, earlier.name, taken.name),
                  node.where);
    }
  }
  return taken.bytes;
}

void Packer::pack_number(const Target& target, const Node& node) {
  if (target.type.bytes > sizeof(uint64_t)) {
    throw Error(fmt::format("{} is {}, which is wider than 64 bits; pass it as two halves",
                            target.what, target.type.spelling),
                node.where);
  }
  const uint64_t bits = scalar_bits(target, node);
  std::memcpy(value_.bytes.data() + target.offset, &bits, target.type.bytes);
}

uint64_t Packer::scalar_bits(const Target& target, const Node& node) const {
  const Type& type = target.type;
  const std::string_view text = trimmed(node.string);
  for (const Enumerator& enumerator : type.enumerators) {
    if (text == enumerator.name || text.ends_with("::" + enumerator.name)) {
      return enumerator.value;
    }
  }
  const bool is_unsigned =
      type.kind == TypeKind::unsigned_integer || type.kind == TypeKind::any_integer;
  if (const auto literal = parse_unsigned(text); literal && is_unsigned && type.bytes == 8) {
    return *literal;
  }
  const Number value = scope_.evaluate(node, target.what);
  const std::optional<uint64_t> bits = encode_scalar(type, value);
  if (!bits) {
    throw Error(fmt::format("{} does not fit {}: {} {}", to_string(value), target.what,
                            type.spelling, range_of(type)),
                node.where);
  }
  return *bits;
}

bool Packer::is_pointer_value(const Node& node) const {
  const std::string word = first_word(node);
  return word == "nullptr" || find_buffer(buffers_, word);
}

bool Packer::spreads(const Node& node) const {
  return packing_contents_ && node.kind != Node::Kind::list && node.kind != Node::Kind::table;
}

}  // namespace kernelpad
