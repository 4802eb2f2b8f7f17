#include "compile/debug/type_names.h"

#include <cstdlib>
#include <memory>

#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/error.h"
#include "support/names.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

using dwarf::Attribute;
using dwarf::Entry;
using dwarf::Tag;

constexpr int deepest_type = 200;

bool is_qualifier(Tag tag) {
  return tag == Tag::const_type || tag == Tag::volatile_type || tag == Tag::restrict_type;
}

bool is_record(Tag tag) {
  return tag == Tag::structure_type || tag == Tag::class_type || tag == Tag::union_type;
}

// "void f<int>(a::P const*, int)" gives "a::P const*" and "int".
std::vector<std::string> parameter_types(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  if (!symbol.starts_with("_Z") || !demangled) {
    return {};
  }
  const std::string_view text = demangled.get();
  std::vector<std::string> types;
  size_t end = text.size() - 1;
  int depth = 0;
  for (size_t at = end; at-- > 0 && depth >= 0;) {
    depth += static_cast<int>(text[at] == ')' || text[at] == '>') -
             static_cast<int>(text[at] == '(' || text[at] == '<');
    if (depth < 0 || (depth == 0 && text[at] == ',')) {
      types.emplace(types.begin(), trimmed(text.substr(at + 1, end - at - 1)));
      end = at;
    }
  }
  return types;
}

// "a::Vec<int> const*" gives "a::Vec<int>".
std::string pointed_to(std::string type) {
  for (const std::string_view suffix : {"*", "&", " const", " volatile", " restrict"}) {
    if (type.ends_with(suffix)) {
      return pointed_to(type.substr(0, type.size() - suffix.size()));
    }
  }
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  for (size_t at = type.find(anonymous); at != type.npos; at = type.find(anonymous)) {
    type.erase(at, anonymous.size());
  }
  return type.starts_with("_INTERNAL") ? type.substr(type.find("::") + 2) : type;
}

// "a::Vec<b::P>" gives "Vec".
std::string last_identifier(std::string_view name) {
  std::string identifier;
  int depth = 0;
  for (const char character : name) {
    depth += static_cast<int>(character == '<');
    if (depth == 0 && character == ':') {
      identifier.clear();
    } else if (depth == 0) {
      identifier += character;
    }
    depth -= static_cast<int>(character == '>');
  }
  return identifier;
}

// A pointer to an array or a function needs parentheses.
std::string bound(const std::string& declarator) {
  const bool points = declarator.starts_with('*') || declarator.starts_with('&');
  return points ? " (" + declarator + ")" : declarator;
}

}  // namespace

void check_depth(int depth) {
  if (depth > deepest_type) {
    throw Error(fmt::format("a type nests more than {} deep", deepest_type));
  }
}

std::vector<uint64_t> dimensions(const dwarf::Information& information, const Entry& array) {
  std::vector<uint64_t> counts;
  for (const Entry* range : information.children(array, Tag::subrange_type)) {
    const dwarf::Value* last = range->find(Attribute::upper_bound);
    counts.push_back(last != nullptr ? last->number + 1 : range->number(Attribute::count));
  }
  return counts;
}

void TypeNames::learn_namespaces(const Entry& kernel) {
  const std::vector<std::string> types =
      parameter_types(std::string(kernel.text(Attribute::linkage_name)));
  const std::vector<const Entry*> parameters = information_.children(kernel, Tag::formal_parameter);
  for (size_t index = 0; index < types.size() && types.size() == parameters.size(); ++index) {
    const Entry* type = underlying(information_.follow(*parameters[index], Attribute::type));
    for (int depth = 0; type != nullptr && type->tag == Tag::pointer_type; check_depth(++depth)) {
      type = underlying(information_.follow(*type, Attribute::type));
    }
    // A template's symbol may have `Traits<T>::type` in place of the type's own name.
    const std::string name = pointed_to(types[index]);
    if (type != nullptr && is_record(type->tag) &&
        last_identifier(name) == last_identifier(type->text(Attribute::name))) {
      qualified_.emplace(type, name);
    }
  }
}

const Entry* TypeNames::underlying(const Entry* type) const {
  for (int depth = 0;
       type != nullptr && (is_qualifier(type->tag) || type->tag == Tag::typedef_name);
       check_depth(++depth)) {
    type = information_.follow(*type, Attribute::type);
  }
  return type;
}

std::string TypeNames::own_name(const Entry* type) const {
  if (type == nullptr) {
    return "void";
  }
  if (const auto found = qualified_.find(type); found != qualified_.end()) {
    return found->second;
  }
  const std::string name(type->text(Attribute::name));
  if (name.starts_with("**128-BIT")) {
    return name.find("UNSIGNED") != std::string::npos ? "unsigned __int128" : "__int128";
  }
  return demangled_name(name);
}

// C++ spells a type from the inside out, so `declarator` gathers what lies around `type`.
std::string TypeNames::spell(const Entry* type, const std::string& declarator, bool as_written,
                             int depth) const {
  check_depth(depth);
  type = as_written ? type : underlying(type);
  if (type == nullptr || type->tag == Tag::typedef_name || type->tag == Tag::enumeration_type) {
    return own_name(type) + declarator;
  }
  const Entry* inner = information_.follow(*type, Attribute::type);
  const auto around = [&](const std::string& longer) {
    return spell(inner, longer, as_written, depth + 1);
  };
  switch (type->tag) {
    case Tag::const_type:
    case Tag::volatile_type: {
      const std::string word = type->tag == Tag::const_type ? "const" : "volatile";
      const bool follows = inner != nullptr && inner->tag == Tag::pointer_type;
      return follows ? around(" " + word + declarator) : word + " " + around(declarator);
    }
    case Tag::restrict_type:
      return around(declarator);
    case Tag::pointer_type:
      return around("*" + declarator);
    case Tag::reference_type:
    case Tag::rvalue_reference_type:
      return around("&" + declarator);
    case Tag::array_type:
      return around(fmt::format("{}[{}]", bound(declarator),
                                fmt::join(dimensions(information_, *type), "][")));
    case Tag::subroutine_type: {
      std::vector<std::string> parameters;
      for (const Entry* parameter : information_.children(*type, Tag::formal_parameter)) {
        parameters.push_back(
            spell(information_.follow(*parameter, Attribute::type), "", as_written, depth + 1));
      }
      return around(fmt::format("{}({})", bound(declarator), fmt::join(parameters, ", ")));
    }
    default:
      return own_name(type) + declarator;
  }
}

}  // namespace kernelpad::compile
