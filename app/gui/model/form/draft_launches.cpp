// The edits of a Draft that follow from a kernel's signature.
#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>

#include "model/draft.h"
#include "model/fields.h"
#include "model/form/kernels.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

using patch::Path;
using patch::string_of;

bool is_integer(const Type& type) {
  return type.kind == TypeKind::signed_integer || type.kind == TypeKind::unsigned_integer ||
         type.kind == TypeKind::any_integer;
}

bool is_real(const Type& type) {
  return type.kind == TypeKind::floating || type.kind == TypeKind::half ||
         type.kind == TypeKind::bfloat16;
}

bool sounds_like_a_size(const std::string& name) {
  constexpr std::array names = {"n", "N", "count", "size", "length", "len", "num", "elements"};
  return std::ranges::find(names, name) != names.end();
}

// A pointer that says nothing of its target gets floats.
Type element_type(const Type& pointer) {
  const bool known = !pointer.target.empty() && pointer.target.front().name != "void";
  return known ? pointer.target.front() : Type{TypeKind::floating, "float", "float", 4};
}

bool points_to_const(const Type& pointer) {
  return pointer.spelling.find("const") < pointer.spelling.find('*');
}

// An argument for a parameter of which only the size is known.
std::string zeros_of_size(uint64_t bytes) {
  const uint64_t unit = std::gcd(bytes, sizeof(int));
  const char* narrow = unit == sizeof(short) ? "short" : "char";
  const std::string zero = stated(unit == sizeof(int) ? "int" : narrow, "0");
  return bytes == unit ? zero : patch::list_of(std::vector(bytes / unit, zero));
}

// A reference may take as doubles what a launch takes as floats.
bool take_the_same(const Parameter& one, const Parameter& other, bool converts) {
  const auto is_floating = [](const Type& type) {
    return is_real(type.kind == TypeKind::pointer ? element_type(type) : type);
  };
  const bool convertible = converts && is_floating(one.type) && is_floating(other.type) &&
                           takes_buffer(one.type) == takes_buffer(other.type);
  return !one.name.empty() && one.name == other.name &&
         (one.type.name == other.type.name || convertible);
}

}  // namespace

void Draft::name_kernel(const Path& launch, const std::string& name) {
  if (find(launch) != nullptr) {
    set(launch / "kernel", string_of(name));
    return;
  }
  patch::Members members = {{"kernel", string_of(name)}};
  const Node* grid = find({"launch", 0, "grid"});
  const Node* block = find({"launch", 0, "block"});
  if (grid != nullptr && block != nullptr) {
    members.emplace_back("grid", spelling(*grid, text_));
    members.emplace_back("block", spelling(*block, text_));
  } else {
    members.emplace_back("grid", string_of(fmt::format("ceil_div({}, 256)", size_var())));
    members.emplace_back("block", "256");
  }
  replace_text(patch::append_table(text_, launch.front().key, members));
}

void Draft::pick_kernel(const Path& launch, const KernelSignature& kernel,
                        const Signature& signature) {
  // A new launch starts from the first one's arguments.
  const bool is_new = find(launch) == nullptr;
  const Path model = is_new ? Path{"launch", 0} : launch;
  const KernelSignature* old = find_kernel(signature, find(model));
  if (old == &kernel && !is_new) {
    fit_arguments(launch, kernel);
    return;
  }
  const bool overloaded =
      std::ranges::count(signature.kernels, kernel.name, &KernelSignature::name) > 1;
  name_kernel(launch, overloaded ? kernel.symbol : kernel.name);
  std::vector<std::string> arguments;
  for (const Parameter& parameter : kernel.parameters) {
    const Node* kept = nullptr;
    for (int position = 0; old != nullptr && position < std::ssize(old->parameters); ++position) {
      if (take_the_same(old->parameters[position], parameter, launch.front().key == "reference")) {
        kept = find(model / "args" / argument_step(find(model / "args"), *old, position));
      }
    }
    arguments.push_back(kept != nullptr ? spelling(*kept, text_)
                                        : starting_argument(parameter.name, parameter.type));
  }
  set(launch / "args", patch::list_of(arguments));
}

void Draft::add_reference_from(const std::string& source) {
  patch::Members members = {{"source", string_of(source)}};
  for (const char* key : {"kernel", "grid", "block", "args"}) {
    if (const Node* value = find({"launch", 0, key})) {
      members.emplace_back(key, spelling(*value, text_));
    }
  }
  replace_text(patch::append_table(text_, "reference", members));
}

void Draft::fit_arguments(const Path& launch, const KernelSignature& kernel) {
  const Path path = launch / "args";
  std::vector<patch::Step> steps;
  for (int position = 0; position < std::ssize(kernel.parameters); ++position) {
    steps.push_back(argument_step(find(path), kernel, position));
    fit(path / steps.back(), kernel.parameters[position].name, kernel.parameters[position].type);
  }
  keep_only(path, steps);
}

void Draft::state_type(const Path& argument, const std::string& type) {
  const Node* inner = find(argument / "value");
  if (inner != nullptr && !type.empty()) {
    set(argument / "type", string_of(type));
    return;
  }
  const std::string value = spelling(inner != nullptr ? *inner : *find(argument), text_);
  set(argument, type.empty() ? value : stated(type, value));
}

std::string Draft::add_buffer(const std::string& name, const Type& pointer) {
  const std::string stem = is_identifier(name) ? name : "data";
  std::string unique = stem;
  for (int number = 2; is_taken(unique) || unique == "n"; ++number) {
    unique = stem + std::to_string(number);
  }
  const Type element = element_type(pointer);
  patch::Members members = {{"type", string_of(element.name)}, {"shape", string_of(size_var())}};
  if (points_to_const(pointer)) {
    const char* other = is_integer(element) ? "\"i\"" : "0";
    members.emplace_back("init", is_real(element) ? string_of("random()") : other);
  }
  set({"buffers", unique}, patch::table_of(members));
  return unique;
}

void Draft::add_variable(const VariableSignature& variable) {
  require_free(variable.name);
  const Type* element = &variable.type;
  while (element->kind == TypeKind::array) {
    element = &element->target.front();
  }
  const bool known = element->kind != TypeKind::opaque && element->kind != TypeKind::any_integer;
  set({"buffers", variable.name},
      patch::table_of(
          {{"type", string_of(known ? element->name : "unsigned char")}, {"symbol", "true"}}));
}

std::string Draft::size_var() {
  if (!is_taken("n")) {
    set({"vars", "n"}, "1024");
  }
  return find({"buffers", "n"}) == nullptr ? "n" : "1024";
}

std::string Draft::starting_argument(const std::string& name, const Type& type) {
  if (takes_buffer(type)) {
    const Node* same = find({"buffers", name, "type"});
    const bool suits =
        same != nullptr && (same->string == element_type(type).name || type.target.empty());
    return string_of(suits ? name : add_buffer(name, type));
  }
  if (type.kind == TypeKind::record) {
    patch::Members members;
    for (const Field& field : type.fields) {
      members.emplace_back(field.name, starting_argument(field.name, field.type));
    }
    return patch::table_of(members);
  }
  if (type.kind == TypeKind::array) {
    return patch::list_of(std::vector(type.count, starting_argument(name, type.target.front())));
  }
  if (type.kind == TypeKind::opaque) {
    return zeros_of_size(type.bytes);
  }
  if (type.kind == TypeKind::boolean) {
    return "false";
  }
  if (find({"vars", name}) != nullptr || find({"defines", name}) != nullptr) {
    return string_of(name);
  }
  if (!type.enumerators.empty()) {
    return string_of(type.enumerators.front().name);
  }
  if (is_integer(type)) {
    return sounds_like_a_size(name) && type.bytes > 1 ? string_of(size_var()) : "1";
  }
  return "1.0";
}

void Draft::fit(const Path& path, const std::string& name, const Type& type) {
  const Node* node = find(path);
  std::vector<patch::Step> steps;
  if (node == nullptr) {
    set(path, starting_argument(name, type));
  } else if (type.kind == TypeKind::record && node->kind == Node::Kind::table) {
    for (const Field& field : type.fields) {
      fit(path / steps.emplace_back(field.name), field.name, field.type);
    }
    keep_only(path, steps);
  } else if (type.kind == TypeKind::array && node->kind == Node::Kind::list) {
    for (int index = 0; index < static_cast<int>(type.count); ++index) {
      fit(path / steps.emplace_back(index), name, type.target.front());
    }
    keep_only(path, steps);
  }
}

void Draft::keep_only(const Path& path, const std::vector<patch::Step>& steps) {
  const Node holder = find(path) != nullptr ? *find(path) : Node{};
  for (auto index = static_cast<int>(holder.children.size()) - 1; index >= 0; --index) {
    const patch::Step step = patch::step_to(holder, holder.children[index]);
    if (std::ranges::find(steps, step) == steps.end()) {
      remove(path / step);
    }
  }
}

}  // namespace kernelpad::gui
