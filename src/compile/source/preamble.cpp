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
    if (depth == 0) {
      return {};
    }
  }
  return directives[0].first_argument();
}

class Walk {
 public:
  explicit Walk(const PreambleRules& rules) : rules_(rules) {}

  // Each of these returns whether the preamble may go on afterwards.
  bool visit(const SourceFile& file) {
    if (entered_once_.contains(&file)) {
      return true;
    }
    if (!visited_.insert(&file).second) {
      return false;
    }
    std::span<const Directive> directives = file.tokens.directives;
    if (!directives.empty() && is_pragma_once(directives[0]) && directives[0].before_code) {
      entered_once_.insert(&file);
      directives = directives.subspan(1);
    }
    if (const std::string_view guard = include_guard(directives); !guard.empty()) {
      if (!pass_guard(guard, directives[1])) {
        return false;
      }
      entered_once_.insert(&file);
      directives = directives.subspan(2, directives.size() - 3);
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
      return move_macro(file, directive);
    }
    const auto use = std::ranges::find(file.headers, &directive, &HeaderUse::directive);
    if (directive.name != "include" || use == file.headers.end()) {
      return false;
    }
    if (use->local != nullptr) {
      return visit(*use->local);
    }
    if (!rules_.is_toolkit_header(use->name())) {
      return false;
    }
    pending_.text += fmt::format("#include <{}>\n", use->name());
    accepted_ = {pending_.text + guard_removals_, pending_.moved};
    return true;
  }

  // The guard is set in the preamble too, but must be unset when the header itself is reached.
  bool pass_guard(std::string_view guard, const Directive& definition) {
    if (rules_.is_set_by_job(guard) || rules_.is_set_by_option(guard) ||
        !macros_.insert(guard).second) {
      return false;
    }
    guards_.insert(guard);
    pending_.text += fmt::format("{}\n", definition.text);
    guard_removals_ += fmt::format("#undef {}\n", guard);
    return true;
  }

  bool move_macro(const SourceFile& file, const Directive& directive) {
    const std::string_view name = directive.first_argument();
    if (rules_.is_set_by_job(name)) {
      return directive.name == "define";  // it stays, and no toolkit header sees it
    }
    // A header that may be included again will need its lines again.
    const bool runs_once = !file.included || entered_once_.contains(&file);
    if (!runs_once || guards_.contains(name)) {
      return false;
    }
    macros_.insert(name);
    pending_.text += fmt::format("{}\n", directive.text);
    pending_.moved.insert(&directive);
    return true;
  }

  const PreambleRules& rules_;
  Preamble pending_;
  Preamble accepted_;  // as of the last toolkit include
  std::string guard_removals_;
  std::set<std::string_view> macros_;
  std::set<std::string_view> guards_;
  std::set<const SourceFile*> visited_;
  std::set<const SourceFile*> entered_once_;  // a second inclusion of these does nothing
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
