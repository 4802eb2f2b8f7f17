#include "model/draft.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/fields.h"
#include "model/form/renaming.h"
#include "support/text.h"

namespace kernelpad::gui {
namespace {

using patch::Path;
using patch::string_of;

// Each patch parses the text again, so a list with more changes than this is replaced whole.
constexpr size_t most_item_patches = 32;

}  // namespace

Draft::Draft(std::string text) {
  replace_text(std::move(text));
}

void Draft::set(const Path& path, const std::string& value) {
  const std::string pair = "value = " + value;
  const Node wanted = parse_toml(pair, "").children.front();
  const Node* old = find(path);
  if (old != nullptr && spelling(*old, text_) == spelling(wanted, pair)) {
    return;
  }
  const bool same_kind = old != nullptr && old->kind == wanted.kind;
  if (same_kind && wanted.kind == Node::Kind::string) {
    const std::string_view quoted = std::string_view(text_).substr(old->begin);
    replace_text(patch::set(text_, path, patch::string_like(wanted.string, quoted)));
  } else if (!same_kind || wanted.kind != Node::Kind::list || !set_items(path, wanted, pair)) {
    replace_text(patch::set(text_, path, value));
  }
}

void Draft::remove(const Path& path) {
  replace_text(patch::remove(text_, path));
}

void Draft::append(const Path& list, const std::string& value) {
  const Node* items = find(list);
  set(list / (items != nullptr ? static_cast<int>(items->children.size()) : 0), value);
}

void Draft::swap_with_next(const Path& item) {
  replace_text(patch::swap_with_next(text_, item));
}

void Draft::add_name(const std::string& section, const std::string& name) {
  require_new_name(name);
  const std::string value =
      section == "buffers"
          ? patch::table_of({{"type", string_of("float")}, {"shape", string_of(size_var())}})
          : "1";
  require_free(name);  // the size may have taken it
  set({section, name}, value);
}

void Draft::rename(const Path& path, const std::string& name) {
  const std::string& old = path.back().key;
  if (name == old) {
    return;
  }
  require_new_name(name);
  for (const Rewrite& rewrite : renamed_uses(root_, old, name)) {
    set(rewrite.path, string_of(rewrite.text));
  }
  replace_text(patch::rename(text_, path, name));
}

void Draft::add_check() {
  const std::string buffer = buffer_to_check();
  patch::Members members = {{"buffer", string_of(buffer)}, {"equals", "0"}};
  if (buffer.empty()) {
    members = {{"printf", string_of("expected text")}};
  } else if (find({"reference", 0}) != nullptr) {
    members.back() = {"against", string_of("reference")};
  }
  replace_text(patch::append_table(text_, "check", members));
}

void Draft::set_check_kind(const Path& check, const std::string& kind) {
  const std::string old = demand_of(*find(check)).key;
  const std::string typed =
      old == "against" ? "" : field_text(find(check / old), text_, FieldKind::expression);
  if (old == kind) {
    return;
  }
  if (kind == "printf") {
    for (const char* key : {"buffer", "rtol", "atol"}) {
      remove(check / key);
    }
  } else if (find(check / "buffer") == nullptr) {
    set(check / "buffer", string_of(buffer_to_check()));
  }
  remove(check / kind);
  replace_text(patch::rename(text_, check / old, kind));
  const char* other_side = find({"reference", 0}) != nullptr ? "reference" : "cpu";
  set(check / kind, kind == "equals" ? field_value(typed, FieldKind::expression)
                                     : string_of(kind == "against" ? other_side : typed));
}

void Draft::replace_text(std::string text) {
  root_ = parse_toml(text, "");
  text_ = std::move(text);
}

bool Draft::set_items(const Path& path, const Node& list, const std::string& toml) {
  const auto old_count = static_cast<int>(find(path)->children.size());
  const auto count = static_cast<int>(list.children.size());
  std::vector<int> changed;
  for (int index = 0; index < count; ++index) {
    const Node* old = find(path / index);
    if (old == nullptr || spelling(*old, text_) != spelling(list.children[index], toml)) {
      changed.push_back(index);
    }
  }
  if (changed.size() + std::max(old_count - count, 0) > most_item_patches) {
    return false;
  }
  for (int index = old_count - 1; index >= count; --index) {
    remove(path / index);
  }
  for (const int index : changed) {
    set(path / index, spelling(list.children[index], toml));
  }
  return true;
}

bool Draft::is_taken(const std::string& name) const {
  return name == "i" || name == "after" || name == "random" || find({"vars", name}) != nullptr ||
         find({"defines", name}) != nullptr || find({"buffers", name}) != nullptr;
}

void Draft::require_free(const std::string& name) const {
  if (is_taken(name)) {
    throw Error(fmt::format("the name '{}' is taken; choose another", name));
  }
}

void Draft::require_new_name(const std::string& name) const {
  if (!is_identifier(name)) {
    throw Error(
        fmt::format("the name '{}' will not do: use letters, digits and underscores", name));
  }
  require_free(name);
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

const Demand& demand_of(const Node& check) {
  const auto* found = std::ranges::find_if(
      demands, [&](const Demand& demand) { return check.find(demand.key) != nullptr; });
  return found != demands.end() ? *found : demands.front();
}

}  // namespace kernelpad::gui
