#include "model/form/renaming.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "experiment/tokens.h"
#include "model/form/kernels.h"

namespace kernelpad::gui {
namespace {

using patch::Path;

// The keys of a buffer, a launch or a check whose values may name vars and buffers.
bool holds_expressions(const std::string& key) {
  constexpr std::array keys = {"shape",  "init", "kernel", "grid",   "block", "shared",
                               "repeat", "args", "buffer", "equals", "holds"};
  return std::ranges::find(keys, key) != keys.end();
}

// Where `name` stands by itself, or behind "after.": not as a member or a function.
std::vector<size_t> uses_in(std::string_view text, std::string_view name) {
  const auto tokens = split_tokens(text);
  const auto word = [&](size_t index) { return index < tokens.size() ? tokens[index].text : ""; };
  std::vector<size_t> uses;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view before = word(index - 1);
    const bool member =
        (before == "." && word(index - 2) != "after") || before == "->" || before == "::";
    if (word(index) == name && !member && word(index + 1) != "(" && word(index + 1) != "::") {
      uses.push_back(word(index).data() - text.data());
    }
  }
  return uses;
}

struct Renamer {
  void visit(const Node& node, const Path& path) {
    for (const Node& child : node.children) {
      const bool skipped = (path.size() == 2 && !holds_expressions(child.key)) ||
                           (child.key == "type" && is_stated(node, {}));
      if (!skipped) {
        visit(child, path / patch::step_to(node, child));
      }
    }
    if (node.kind == Node::Kind::string) {
      rewrite(node.string, path);
    }
  }

  void rewrite(const std::string& text, const Path& path) {
    std::vector<size_t> uses = uses_in(text, old);
    if (path.size() == 3 && path.back().key == "kernel") {
      std::erase_if(uses, [&](size_t at) { return at < text.find('<'); });
    }
    if (uses.empty()) {
      return;
    }
    if (!uses_in(text, name).empty()) {
      throw Error(fmt::format("the name '{}' already means something in \"{:.60}\"", name, text));
    }
    Rewrite& result = rewrites.emplace_back(Rewrite{path, text});
    for (const size_t use : std::views::reverse(uses)) {
      result.text.replace(use, old.size(), name);
    }
  }

  const std::string& old;
  const std::string& name;
  std::vector<Rewrite> rewrites;
};

}  // namespace

std::vector<Rewrite> renamed_uses(const Node& root, const std::string& old,
                                  const std::string& name) {
  Renamer renamer = {old, name};
  const Node* defines = root.find("defines");
  const bool is_define = defines != nullptr && defines->find(old) != nullptr;
  for (const Node& section : root.children) {
    // Macros see each other, but no var or buffer.
    const bool sees_name = section.key == "defines" ? is_define : section.key != "options";
    if (sees_name && !section.children.empty()) {
      renamer.visit(section, {section.key});
    }
  }
  return renamer.rewrites;
}

}  // namespace kernelpad::gui
