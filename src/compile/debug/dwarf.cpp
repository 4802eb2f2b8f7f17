#include "compile/debug/dwarf.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "compile/debug/section.h"

namespace kernelpad::dwarf {
namespace {

// The forms of DWARF 2, which is the version that PTX holds. Each takes at least one byte.
enum class Form : uint64_t {
  addr = 0x01,
  block2 = 0x03,
  block4 = 0x04,
  data2 = 0x05,
  data4 = 0x06,
  data8 = 0x07,
  string = 0x08,
  block = 0x09,
  block1 = 0x0a,
  data1 = 0x0b,
  flag = 0x0c,
  sdata = 0x0d,
  udata = 0x0f,
  ref_addr = 0x10,
  ref1 = 0x11,
  ref2 = 0x12,
  ref4 = 0x13,
  ref8 = 0x14,
  ref_udata = 0x15,
};

struct Abbreviation {
  Tag tag = Tag::none;
  bool has_children = false;
  std::vector<std::pair<Attribute, Form>> attributes;
};

using Abbreviations = std::map<uint64_t, Abbreviation>;

Abbreviations read_abbreviations(Cursor cursor) {
  Abbreviations abbreviations;
  while (const uint64_t code = cursor.unsigned_leb()) {
    Abbreviation& abbreviation = abbreviations[code];
    abbreviation.tag = static_cast<Tag>(cursor.unsigned_leb());
    abbreviation.has_children = cursor.fixed(1) != 0;
    while (const uint64_t attribute = cursor.unsigned_leb()) {
      abbreviation.attributes.emplace_back(static_cast<Attribute>(attribute),
                                           static_cast<Form>(cursor.unsigned_leb()));
    }
    cursor.unsigned_leb();
  }
  return abbreviations;
}

class UnitReader {
 public:
  UnitReader(const Section& section, const Abbreviations& abbreviations, Cursor& cursor)
      : section_(section),
        abbreviations_(abbreviations),
        cursor_(cursor),
        start_(cursor.offset()) {}

  void read(std::vector<Entry>& entries) {
    const uint64_t length = cursor_.fixed(4);
    const uint64_t end = cursor_.offset() + length;
    const uint64_t version = cursor_.fixed(2);
    const uint64_t abbreviation_offset = cursor_.fixed(4);
    address_bytes_ = cursor_.fixed(1);
    if (version != 2 || abbreviation_offset != 0 || (address_bytes_ != 4 && address_bytes_ != 8)) {
      throw damage("a unit's header is not that of DWARF 2 in PTX");
    }
    std::vector<size_t> parents;
    while (cursor_.offset() < end) {
      read_entry(entries, parents);
    }
  }

 private:
  void read_entry(std::vector<Entry>& entries, std::vector<size_t>& parents) {
    Entry entry{.offset = cursor_.offset()};
    const uint64_t code = cursor_.unsigned_leb();
    if (code == 0) {
      if (!parents.empty()) {
        parents.pop_back();
      }
      return;
    }
    const auto found = abbreviations_.find(code);
    if (found == abbreviations_.end()) {
      throw damage(fmt::format("there is no abbreviation {}", code));
    }
    entry.tag = found->second.tag;
    for (const auto& [attribute, form] : found->second.attributes) {
      const auto label = section_.labels.lower_bound(cursor_.offset());
      Value& value = entry.values.emplace_back(read_value(form));
      value.attribute = attribute;
      if (label != section_.labels.end() && label->first < cursor_.offset()) {
        value.label = label->second;
      }
    }
    if (!parents.empty()) {
      entries[parents.back()].children.push_back(entries.size());
    }
    if (found->second.has_children) {
      parents.push_back(entries.size());
    }
    entries.push_back(std::move(entry));
  }

  Value block(uint64_t bytes) { return {.bytes = std::string(cursor_.take(bytes))}; }

  Value read_value(Form form) {
    switch (form) {
      case Form::addr:
      case Form::ref_addr:
        return {.number = cursor_.fixed(address_bytes_)};
      case Form::data1:
      case Form::flag:
        return {.number = cursor_.fixed(1)};
      case Form::data2:
        return {.number = cursor_.fixed(2)};
      case Form::data4:
        return {.number = cursor_.fixed(4)};
      case Form::data8:
        return {.number = cursor_.fixed(8)};
      case Form::sdata:
        return {.number = cursor_.signed_leb()};
      case Form::udata:
        return {.number = cursor_.unsigned_leb()};
      case Form::ref1:
        return {.number = start_ + cursor_.fixed(1)};
      case Form::ref2:
        return {.number = start_ + cursor_.fixed(2)};
      case Form::ref4:
        return {.number = start_ + cursor_.fixed(4)};
      case Form::ref8:
        return {.number = start_ + cursor_.fixed(8)};
      case Form::ref_udata:
        return {.number = start_ + cursor_.unsigned_leb()};
      case Form::string:
        return {.bytes = std::string(cursor_.string())};
      case Form::block:
        return block(cursor_.unsigned_leb());
      case Form::block1:
        return block(cursor_.fixed(1));
      case Form::block2:
        return block(cursor_.fixed(2));
      case Form::block4:
        return block(cursor_.fixed(4));
    }
    throw damage(fmt::format("the form {:#x} is unknown", static_cast<uint64_t>(form)));
  }

  const Section& section_;
  const Abbreviations& abbreviations_;
  Cursor& cursor_;
  uint64_t start_;
  size_t address_bytes_ = 0;
};

}  // namespace

const Value* Entry::find(Attribute attribute) const {
  const auto found = std::ranges::find(values, attribute, &Value::attribute);
  return found == values.end() ? nullptr : &*found;
}

uint64_t Entry::number(Attribute attribute) const {
  const Value* value = find(attribute);
  return value == nullptr ? 0 : value->number;
}

std::string_view Entry::text(Attribute attribute) const {
  const Value* value = find(attribute);
  return value == nullptr ? std::string_view() : value->bytes;
}

Information::Information(std::string_view ptx) {
  const Section section = read_section(ptx, ".debug_info");
  if (section.bytes.empty()) {
    return;
  }
  const Section table = read_section(ptx, ".debug_abbrev");
  const Abbreviations abbreviations = read_abbreviations(Cursor(table.bytes));
  for (Cursor cursor(section.bytes); !cursor.at_end();) {
    UnitReader(section, abbreviations, cursor).read(entries_);
  }
}

std::vector<const Entry*> Information::top_level() const {
  std::vector<const Entry*> result;
  for (const Entry& entry : entries_) {
    if (entry.tag == Tag::compile_unit) {
      for (const size_t child : entry.children) {
        result.push_back(&entries_[child]);
      }
    }
  }
  return result;
}

std::vector<const Entry*> Information::children(const Entry& parent, Tag tag) const {
  std::vector<const Entry*> result;
  for (const size_t child : parent.children) {
    if (entries_[child].tag == tag) {
      result.push_back(&entries_[child]);
    }
  }
  return result;
}

const Entry* Information::follow(const Entry& from, Attribute attribute) const {
  const Value* reference = from.find(attribute);
  if (reference == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::lower_bound(entries_, reference->number, {}, &Entry::offset);
  if (found == entries_.end() || found->offset != reference->number) {
    throw damage(fmt::format("there is no entry at {:#x}", reference->number));
  }
  return &*found;
}

std::optional<uint64_t> member_offset(const Entry& member) {
  constexpr uint64_t plus_unsigned_constant = 0x23;
  const std::string_view expression = member.text(Attribute::data_member_location);
  if (expression.empty()) {
    return member.number(Attribute::data_member_location);
  }
  Cursor cursor(expression);
  if (cursor.fixed(1) != plus_unsigned_constant) {
    return std::nullopt;
  }
  const uint64_t offset = cursor.unsigned_leb();
  return cursor.at_end() ? std::optional(offset) : std::nullopt;
}

}  // namespace kernelpad::dwarf
