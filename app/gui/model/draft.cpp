#include "model/draft.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/fields.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

using patch::Path;
using patch::string_of;

std::string without_blanks(std::string text) {
  std::erase(text, ' ');
  return text;
}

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

}  // namespace

const KernelSignature* find_kernel(const Signature& signature, const Node* name) {
  if (name == nullptr) {
    return nullptr;
  }
  const std::string wanted = without_blanks(name->string);
  const auto found = std::ranges::find_if(signature.kernels, [&](const KernelSignature& kernel) {
    return without_blanks(kernel.name) == wanted || kernel.symbol == wanted;
  });
  return found == signature.kernels.end() ? nullptr : &*found;
}

patch::Step argument_step(const Node* arguments, const KernelSignature& kernel, int position) {
  if (arguments != nullptr && arguments->kind == Node::Kind::table) {
    return kernel.parameters[position].name;
  }
  return position;
}

bool takes_buffer(const Type& type) {
  const bool untyped = type.kind == TypeKind::any_integer || type.kind == TypeKind::opaque;
  return type.kind == TypeKind::pointer || (untyped && type.bytes == sizeof(uint64_t));
}

Draft::Draft(std::string text) {
  replace_text(std::move(text));
}

void Draft::set(const Path& path, const std::string& value) {
  replace_text(patch::set(text_, path, value));
}

void Draft::remove(const Path& path) {
  replace_text(patch::remove(text_, path));
}

void Draft::name_kernel(int launch, const std::string& name) {
  if (find({"launch", launch}) != nullptr) {
    set({"launch", launch, "kernel"}, string_of(name));
    return;
  }
  const std::string grid = string_of(fmt::format("ceil_div({}, 256)", size_var()));
  replace_text(patch::append_table(
      text_, "launch", {{"kernel", string_of(name)}, {"grid", grid}, {"block", "256"}}));
}

void Draft::pick_kernel(int launch, const KernelSignature& kernel, const Signature& signature) {
  const Path path = {"launch", launch};
  const KernelSignature* old = find_kernel(signature, find(path / "kernel"));
  if (old == &kernel) {
    fit_arguments(launch, kernel);
    return;
  }
  name_kernel(launch, kernel.name);
  std::vector<std::string> arguments;
  for (const Parameter& parameter : kernel.parameters) {
    const Node* kept = nullptr;
    for (int position = 0; old != nullptr && position < std::ssize(old->parameters); ++position) {
      const Parameter& other = old->parameters[position];
      if (!other.name.empty() && other.name == parameter.name &&
          other.type.name == parameter.type.name) {
        kept = find(path / "args" / argument_step(find(path / "args"), *old, position));
      }
    }
    arguments.push_back(kept != nullptr ? spelling(*kept, text_)
                                        : starting_argument(parameter.name, parameter.type));
  }
  set(path / "args", patch::list_of(arguments));
}

void Draft::fit_arguments(int launch, const KernelSignature& kernel) {
  const Path path = {"launch", launch, "args"};
  std::vector<patch::Step> steps;
  for (int position = 0; position < std::ssize(kernel.parameters); ++position) {
    steps.push_back(argument_step(find(path), kernel, position));
    fit(path / steps.back(), kernel.parameters[position].name, kernel.parameters[position].type);
  }
  keep_only(path, steps);
}

std::string Draft::add_buffer(const std::string& name, const Type& pointer) {
  const std::string stem = is_identifier(name) ? name : "data";
  std::string unique = stem;
  for (int number = 2;
       find({"buffers", unique}) != nullptr || find({"vars", unique}) != nullptr || unique == "n";
       ++number) {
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

void Draft::add_var(const std::string& name) {
  if (!is_identifier(name)) {
    throw Error(
        fmt::format("'{}' cannot be a var's name: use letters, digits and underscores", name));
  }
  if (find({"vars", name}) == nullptr) {
    set({"vars", name}, "1");
  }
}

void Draft::add_check() {
  const std::string buffer = buffer_to_check();
  const patch::Members members =
      buffer.empty() ? patch::Members{{"printf", string_of("expected text")}}
                     : patch::Members{{"buffer", string_of(buffer)}, {"equals", "0"}};
  replace_text(patch::append_table(text_, "check", members));
}

void Draft::set_check_kind(int check, const std::string& kind) {
  const Path path = {"check", check};
  if (find(path / kind) != nullptr) {
    return;
  }
  std::string typed;
  for (const char* key : {"equals", "holds", "printf"}) {
    typed += field_text(find(path / key), text_, FieldKind::expression);
  }
  if (kind == "printf") {
    for (const char* key : {"buffer", "rtol", "atol"}) {
      remove(path / key);
    }
  } else if (find(path / "buffer") == nullptr) {
    set(path / "buffer", string_of(buffer_to_check()));
  }
  set(path / kind, kind == "equals" ? field_value(typed, FieldKind::expression)
                                    : string_of(kind == "against" ? "reference" : typed));
  for (const CheckKind& other : check_kinds) {
    if (other.key != kind) {
      remove(path / other.key);
    }
  }
}

void Draft::replace_text(std::string text) {
  root_ = parse_toml(text, "");
  text_ = std::move(text);
}

std::string Draft::size_var() {
  if (find({"vars", "n"}) == nullptr) {
    set({"vars", "n"}, "1024");
  }
  return "n";
}

std::string Draft::starting_argument(const std::string& name, const Type& type) {
  if (takes_buffer(type)) {
    const Node* same = find({"buffers", name, "type"});
    const bool suits = same != nullptr && same->string == element_type(type).name;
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
    return patch::table_of({{"type", string_of("int")}, {"value", "0"}});
  }
  if (type.kind == TypeKind::boolean) {
    return "false";
  }
  if (find({"vars", name}) != nullptr) {
    return string_of(name);
  }
  if (!type.enumerators.empty()) {
    return std::to_string(type.enumerators.front().value);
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
    const patch::Step step =
        holder.kind == Node::Kind::list ? patch::Step(index) : holder.children[index].key;
    if (std::ranges::find(steps, step) == steps.end()) {
      remove(path / step);
    }
  }
}

std::string Draft::buffer_to_check() const {
  const Node* buffers = find({"buffers"});
  if (buffers == nullptr || buffers->children.empty()) {
    return "";
  }
  const auto is_checked = [&](const Node& buffer) {
    const Node* checks = find({"check"});
    return checks != nullptr && std::ranges::any_of(checks->children, [&](const Node& check) {
             return check.find("buffer") != nullptr && check.find("buffer")->string == buffer.key;
           });
  };
  for (const Node& buffer : buffers->children) {
    if (buffer.find("init") == nullptr && !is_checked(buffer)) {
      return buffer.key;
    }
  }
  return buffers->children.back().key;
}

}  // namespace kernelpad::gui
