#include "compile/source/unit.h"

#include <algorithm>

#include <fmt/format.h>

#include "compile/requests.h"
#include "compile/source/defines.h"
#include "compile/source/preamble.h"
#include "compile/source/stand_in_headers.h"

namespace kernelpad::compile {
namespace {

namespace fs = std::filesystem;

// NVRTC names what is static after the first external definition or, failing that, the process.
// With this one first, the code and the signature agree on those symbols. Optimised code drops it.
constexpr std::string_view first_definition = "__device__ void __kernelpad() {}\n";

std::string header_name(const SourceFile& file) {
  return fmt::format("{}source/{}", unit_folder, file.index);
}

std::string include_line(const std::string& name) {
  return fmt::format("#include \"{}\"\n", name);
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    const bool special = character == '"' || character == '\\' || character == '\n';
    literal += special ? fmt::format("\\{:03o}", character) : std::string(1, character);
  }
  return literal + '"';
}

// The line that includes a stand-in or a header of the toolkit's; empty if there is no such header.
std::string toolkit_include(const std::string& name, const Toolkit& toolkit) {
  if (stand_in_headers().contains(stand_in_path(name))) {
    return include_line(stand_in_path(name));
  }
  const auto holds_it = [&](const std::string& folder) {
    std::error_code error;
    return fs::is_regular_file(fs::path(folder) / name, error);
  };
  return std::ranges::any_of(toolkit.include_folders, holds_it)
             ? fmt::format("#include <{}>\n", name)
             : "";
}

void check_is_one_line(const std::string& request) {
  if (request.empty() || request.find_first_of("\r\n") != std::string::npos) {
    throw CulpritError(request, "the name of a kernel or a type must be one line of text");
  }
}

struct Edit {
  std::string_view old_text;
  std::string new_text;
};

// Keeps the line ends of what it replaces. The edits are in order.
std::string edited(std::string_view text, const std::vector<Edit>& edits) {
  std::string result;
  auto next = text.begin();
  for (const Edit& edit : edits) {
    result.append(next, edit.old_text.begin());
    result += edit.new_text;
    for (auto breaks = std::ranges::count(edit.old_text, '\n'); breaks > 0; --breaks) {
      result += " \\\n";
    }
    next = edit.old_text.end();
  }
  return result.append(next, text.end());
}

class Builder {
 public:
  Builder(const CompileJob& job, const Toolkit& toolkit)
      : toolkit_(toolkit), defines_(job.defines) {
    unit_.program.name = fmt::format("{}unit", unit_folder);
    unit_.program.headers = stand_in_headers();
  }

  void add_preamble(const Sources& sources, const Options& options) {
    const auto is_set_by_option = [&](std::string_view name) {
      return std::ranges::any_of(
          options.passed, [&](const Option& option) { return option.value.starts_with(name); });
    };
    preamble_ = find_preamble(
        sources,
        {[&](const std::string& name) { return toolkit_include(name, toolkit_); },
         [&](std::string_view name) { return defines_.contains(name); }, is_set_by_option});
    if (!preamble_.text.empty()) {
      unit_.preamble = fmt::format("{}preamble", unit_folder);
      include(*unit_.preamble, preamble_.text);
      unit_.program.text += "#pragma nv_hdrstop\n";
    }
  }

  void add_sources(const Sources& sources) {
    unit_.program.text += first_definition;
    unit_.program.text += defines_.definitions();
    const SourceFile& main_file = *sources.roots().back();
    const std::vector<Token>& code = main_file.tokens.code;
    unit_.end = {main_file.path, code.empty() ? 1 : code.back().line};
    for (const SourceFile& file : sources.files()) {
      unit_.paths[header_name(file)] = file.path;
      unit_.program.headers[header_name(file)] = fmt::format(
          "#line 1 {}\n{}\n", string_literal(file.path), edited(file.text, edits(file)));
    }
    for (const auto& [name, file] : sources.computed_headers()) {
      unit_.program.headers[name] = include_line(header_name(*file));
    }
    for (const SourceFile* file : sources.roots()) {
      unit_.program.text += include_line(header_name(*file));
    }
  }

  void add_requests(const CompileJob& job) {
    std::ranges::for_each(job.instances, check_is_one_line);
    unit_.program.name_expressions = job.instances;
    if (job.goal != CompileGoal::signature) {
      return;
    }
    for (size_t index = 0; index < job.types.size(); ++index) {
      check_is_one_line(job.types[index]);
      // The debug information leaves out the layout of a type that nothing needs.
      include(type_probe_header(index),
              fmt::format("using {0}_t = {1}\n;\n"
                          "__global__ void {0}({0}_t*) {{ (void)sizeof({0}_t); }}\n",
                          type_probe_kernel(index), job.types[index]));
    }
  }

  Unit take() { return std::move(unit_); }

 private:
  void include(const std::string& name, std::string text) {
    unit_.program.headers[name] = std::move(text);
    unit_.program.text += include_line(name);
  }

  std::vector<Edit> edits(const SourceFile& file) {
    std::vector<Edit> list;
    auto use = file.headers.begin();
    for (const Directive& directive : file.tokens.directives) {
      const std::optional<std::string> replacement = replacement_for(directive);
      if (replacement) {
        list.push_back({directive.text, *replacement});
      }
      for (; use != file.headers.end() && use->directive == &directive; ++use) {
        if (!replacement &&
            (use->local != nullptr || !toolkit_include(use->name(), toolkit_).empty())) {
          list.push_back(edit_for(*use, file));
        }
      }
    }
    return list;
  }

  std::optional<std::string> replacement_for(const Directive& directive) const {
    if (preamble_.moved.contains(&directive)) {
      return "";
    }
    if (directive.name == "define" && defines_.contains(directive.first_argument())) {
      return defines_.directive(directive.first_argument());
    }
    return std::nullopt;
  }

  // The header must exist.
  Edit edit_for(const HeaderUse& use, const SourceFile& file) {
    if (!use.test.empty()) {
      return {use.test, " 1 "};  // not every NVRTC's __has_include looks in memory
    }
    const std::string name =
        use.local != nullptr ? header_name(*use.local) : add_wrapper(use, file);
    return {use.spelling, fmt::format("\"{}\"", name)};
  }

  std::string add_wrapper(const HeaderUse& use, const SourceFile& file) {
    std::string wrapper = fmt::format("{}wrapper/{}", unit_folder, unit_.wrappers.size());
    unit_.wrappers[wrapper] = {file.path, use.directive->line};
    unit_.program.headers[wrapper] = defines_.hidden_from(
        fmt::format("#pragma message(\"enter\")\n{}#pragma message(\"leave\")\n",
                    toolkit_include(use.name(), toolkit_)));
    return wrapper;
  }

  const Toolkit& toolkit_;
  Defines defines_;
  Preamble preamble_;
  Unit unit_;
};

}  // namespace

Unit make_unit(const CompileJob& job, const Sources& sources, const Options& options,
               const Toolkit& toolkit, UnitParts parts) {
  Builder builder(job, toolkit);
  if (parts.preamble) {
    builder.add_preamble(sources, options);
  }
  builder.add_sources(sources);
  if (parts.requests) {
    builder.add_requests(job);
  }
  Unit unit = builder.take();
  unit.program.options = command_line(job, options, toolkit);
  return unit;
}

std::string type_probe_header(size_t index) {
  return fmt::format("{}type/{}", unit_folder, index);
}

std::string type_probe_kernel(size_t index) {
  return fmt::format("__kernelpad_type_{}", index);
}

bool is_users_file(const std::string& file, const Toolkit& toolkit) {
  return !file.empty() && !file.starts_with(unit_folder) && !file.starts_with("__nv_") &&
         !toolkit.holds(file);
}

}  // namespace kernelpad::compile
