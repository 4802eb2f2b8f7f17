#include "compile/source/preamble.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

namespace kernelpad::compile {
namespace {

bool is_pragma_once(const Directive& directive) {
  return directive.name == "pragma" && directive.first_argument() == "once";
}

// The macro of an #ifndef, #define and #endif that enclose the directives; empty if there is none.
std::string_view include_guard(std::span<const Directive> directives) {
  if (directives.size() < 3 || directives[0].name != "ifndef" || directives[1].name != "define" ||
      directives[0].first_argument() != directives[1].first_argument()) {
    return {};
  }
  int depth = 0;
  for (const Directive& directive : directives.first(directives.size() - 1)) {
    depth += static_cast<int>(directive.name.starts_with("if")) -
             static_cast<int>(directive.name == "endif");
    if (depth == 0 || (depth == 1 && directive.name.starts_with("el"))) {
      return {};
    }
  }
  return directives[0].first_argument();
}

class Walk {
 public:
  explicit Walk(const PreambleRules& rules) : rules_(rules) {}

  // Returns whether the preamble may go on after the file.
  bool visit(const SourceFile& file) {
    if (guarded_.contains(&file)) {
      return true;
    }
    std::span<const Directive> directives = file.tokens.directives;
    if (!directives.empty() && is_pragma_once(directives[0]) && directives[0].before_code) {
      guarded_.insert(&file);
      directives = directives.subspan(1);
    }
    if (const std::string_view guard = include_guard(directives); !guard.empty()) {
      if (!directives[1].before_code || !pass_guard(guard, directives[1])) {
        return false;
      }
      guarded_.insert(&file);
      directives = directives.subspan(2, directives.size() - 3);
    }
    // A header that may be read again will need all its lines again.
    if (file.inclusions > 1 && !guarded_.contains(&file)) {
      return false;
    }
    const auto passes = [&](const Directive& directive) { return visit(file, directive); };
    return std::ranges::all_of(directives, passes) && file.tokens.code.empty();
  }

  const Preamble& result() const { return accepted_; }

 private:
  bool visit(const SourceFile& file, const Directive& directive) {
    if (!directive.before_code) {
      return false;
    }
    if (directive.name == "define" || directive.name == "undef") {
      return move_macro(directive);
    }
    const auto use = std::ranges::find(file.headers, &directive, &HeaderUse::directive);
    if (directive.name != "include" || use == file.headers.end()) {
      return false;
    }
    if (use->local != nullptr) {
      return visit(*use->local);
    }
    const std::string line = rules_.toolkit_include(use->name());
    if (line.empty()) {
      return false;
    }
    move(directive, line);
    accepted_ = pending_;
    for (const std::string_view guard : guards_) {
      accepted_.text += fmt::format("#undef {}\n", guard);
    }
    return true;
  }

  // The guard is set in the preamble too, but must be unset when the header itself is reached.
  bool pass_guard(std::string_view guard, const Directive& definition) {
    if (rules_.is_set_by_job(guard) || rules_.is_set_by_option(guard) || macros_.contains(guard)) {
      return false;
    }
    pending_.text += fmt::format("{}\n", definition.text);
    return guards_.insert(guard).second;
  }

  bool move_macro(const Directive& directive) {
    const std::string_view name = directive.first_argument();
    if (rules_.is_set_by_job(name)) {
      return directive.name == "define";  // it stays, and no toolkit header sees it
    }
    if (guards_.contains(name)) {
      return false;
    }
    macros_.insert(name);
    move(directive, directive.text);
    return true;
  }

  void move(const Directive& directive, std::string_view text) {
    pending_.text += fmt::format("{}\n", text);
    pending_.moved.insert(&directive);
  }

  const PreambleRules& rules_;
  Preamble pending_;
  Preamble accepted_;  // as of the last toolkit include
  std::set<std::string_view> macros_;
  std::set<std::string_view> guards_;
  std::set<const SourceFile*> guarded_;  // a second inclusion of these does nothing
};

}  // namespace

Preamble find_preamble(const Sources& sources, const PreambleRules& rules) {
  Walk walk(rules);
  for (const SourceFile* file : sources.roots()) {
    if (!walk.visit(*file)) {
      break;
    }
  }
  return walk.result();
}

}  // namespace kernelpad::compile
