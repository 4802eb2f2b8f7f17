#include "compile/nvrtc/options.h"

#include <algorithm>
#include <array>
#include <span>
#include <sstream>

#include <fmt/format.h>

#include "compile/requests.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

namespace fs = std::filesystem;

enum class Form {
  flag,
  value,     // -std=c++20, or the value as the next word
  attached,  // also -Ifolder
};

struct Rule {
  std::string_view name;
  std::string_view short_name;
  Form form = Form::flag;
  std::string_view refusal = {};
};

constexpr std::string_view writes_files = "it writes files";
constexpr std::string_view manages_headers = "Kernelpad manages precompiled headers itself";
constexpr std::string_view needs_linking = "its output needs a linker, and cannot be launched";
constexpr std::string_view hides_places =
    "Kernelpad needs the compiler's messages in their usual form";

constexpr auto nvrtc_rules = std::to_array<Rule>({
    {"--define-macro", "-D", Form::attached},
    {"--undefine-macro", "-U", Form::attached},
    {"--include-path", "-I", Form::attached},
    {"--pre-include", "-include", Form::value},
    {"--std", "-std", Form::value},
    {"--device-debug", "-G"},
    {"--generate-line-info", "-lineinfo"},
    {"--dopt", "-dopt", Form::value},
    {"--Ofast-compile", "-Ofc", Form::value},
    {"--ptxas-options", "-Xptxas", Form::value},
    {"--maxrregcount", "-maxrregcount", Form::value},
    {"--ftz", "-ftz", Form::value},
    {"--prec-sqrt", "-prec-sqrt", Form::value},
    {"--prec-div", "-prec-div", Form::value},
    {"--fmad", "-fmad", Form::value},
    {"--use_fast_math", "-use_fast_math"},
    {"--extra-device-vectorization", "-extra-device-vectorization"},
    {"--modify-stack-limit", "-modify-stack-limit", Form::value},
    {"--jump-table-density", "-jtd", Form::value},
    {"--device-stack-protector", "-device-stack-protector", Form::value},
    {"--no-cache", "-no-cache"},
    {"--frandom-seed", "-frandom-seed", Form::value},
    {"--builtin-move-forward", "-builtin-move-forward", Form::value},
    {"--builtin-initializer-list", "-builtin-initializer-list", Form::value},
    {"--disable-warnings", "-w"},
    {"--restrict", "-restrict"},
    {"--device-as-default-execution-space", "-default-device"},
    {"--device-int128", "-device-int128"},
    {"--device-float128", "-device-float128"},
    {"--optimization-info", "-opt-info", Form::value},
    {"--display-error-number", "-err-no"},
    {"--no-display-error-number", "-no-err-no"},
    {"--diag-error", "-diag-error", Form::value},
    {"--diag-suppress", "-diag-suppress", Form::value},
    {"--diag-warn", "-diag-warn", Form::value},
    {"--version-ident", "-dQ", Form::value},
    {"--split-compile", "-split-compile", Form::value},
    {"--minimal", "-minimal"},
    {"--device-w", "-dw"},

    {"--time", "-time", Form::value, writes_files},
    {"--fdevice-time-trace", "-fdevice-time-trace", Form::value, writes_files},
    {"--pch", "-pch", Form::flag, writes_files},
    {"--create-pch", "-create-pch", Form::value, writes_files},
    {"--pch-dir", "-pch-dir", Form::value, writes_files},
    {"--use-pch", "-use-pch", Form::value, manages_headers},
    {"--pch-verbose", "-pch-verbose", Form::value, manages_headers},
    {"--pch-messages", "-pch-messages", Form::value, manages_headers},
    {"--instantiate-templates-in-pch", "-instantiate-templates-in-pch", Form::value,
     manages_headers},
    {"--gpu-architecture", "-arch", Form::value,
     "the architecture comes from the device, or from `kernelpad compile --arch`"},
    {"--relocatable-device-code", "-rdc", Form::value, needs_linking},
    {"--device-c", "-dc", Form::flag, needs_linking},
    {"--extensible-whole-program", "-ewp", Form::flag, needs_linking},
    {"--dlink-time-opt", "-dlto", Form::flag, needs_linking},
    {"--gen-opt-lto", "-gen-opt-lto", Form::flag, needs_linking},
    {"--optix-ir", "-optix-ir", Form::flag, "it gives no PTX"},
    {"--fdevice-syntax-only", "-fdevice-syntax-only", Form::flag, "it gives no code"},
    {"--no-source-include", "-no-source-include", Form::flag, "Kernelpad finds headers itself"},
    {"--brief-diagnostics", "-brief-diag", Form::value, hides_places},
});

constexpr auto ptxas_rules = std::to_array<Rule>({
    {"--verbose", "-v"},
    {"--opt-level", "-O", Form::attached},
    {"--maxrregcount", "-maxrregcount", Form::value},
    {"--def-load-cache", "-dlcm", Form::value},
    {"--def-store-cache", "-dscm", Form::value},
    {"--force-load-cache", "-flcm", Form::value},
    {"--force-store-cache", "-fscm", Form::value},
    {"--fmad", "-fmad", Form::value},
    {"--allow-expensive-optimizations", "-allow-expensive-optimizations", Form::value},
    {"--register-usage-level", "-regUsageLevel", Form::value},
    {"--disable-warnings", "-w"},
    {"--warning-as-error", "-Werror"},
    {"--warn-on-spills", "-warn-spills"},
    {"--warn-on-local-memory-usage", "-warn-lmem-usage"},
    {"--warn-on-double-precision-use", "-warn-double-usage"},

    {"--output-file", "-o", Form::value, writes_files},
    {"--options-file", "-optf", Form::value, "the options in a file cannot be checked"},
});

[[noreturn]] void refuse_unknown(const std::string& written, std::string_view name,
                                 std::span<const Rule> rules, std::string_view tool) {
  std::vector<std::string> known;
  for (const Rule& rule : rules) {
    if (rule.refusal.empty()) {
      known.emplace_back(name.starts_with("--") ? rule.name : rule.short_name);
    }
  }
  throw CulpritError(written, fmt::format("'{}' is not among the {} options that Kernelpad takes{}",
                                          name, tool, suggestion(name, known)));
}

// Reads the option that starts at words[next], and moves `next` past it.
Option read_option(std::span<const std::string> words, size_t& next, std::span<const Rule> rules,
                   std::string_view tool) {
  const std::string& written = words[next++];
  const std::string_view text = trimmed(written);
  std::string_view name = text.substr(0, text.find_first_of("= "));
  auto rule = std::ranges::find_if(
      rules, [&](const Rule& known) { return name == known.name || name == known.short_name; });
  if (rule == rules.end()) {
    rule = std::ranges::find_if(rules, [&](const Rule& known) {
      return known.form == Form::attached && text.starts_with(known.short_name);
    });
    if (rule == rules.end()) {
      refuse_unknown(written, name, rules, tool);
    }
    name = rule->short_name;
  }
  if (!rule->refusal.empty()) {
    throw CulpritError(written,
                       fmt::format("the {} option {} is refused: {}", tool, name, rule->refusal));
  }
  std::string_view value = trimmed(text.substr(name.size()));
  if (value.starts_with('=')) {
    value.remove_prefix(1);
  } else if (value.empty() && rule->form != Form::flag && next < words.size()) {
    value = words[next++];
  }
  if (value.empty() != (rule->form == Form::flag)) {
    throw CulpritError(written, fmt::format("the {} option {} {} value", tool, name,
                                            value.empty() ? "needs a" : "takes no"));
  }
  return {written, std::string(rule->name), std::string(value)};
}

// One option of NVRTC's for each of those that `list` holds for ptxas.
std::vector<Option> ptxas_options(Option list) {
  std::ranges::replace(list.value, ',', ' ');
  std::istringstream stream(list.value);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) {
    words.push_back(word);
  }
  std::vector<Option> options;
  try {
    for (size_t next = 0; next < words.size();) {
      const Option option = read_option(words, next, ptxas_rules, "ptxas");
      options.push_back({list.written, list.name, option.argument()});
    }
  } catch (const CulpritError& error) {
    throw CulpritError(list.written, error.what());
  }
  return options;
}

// Such a folder may belong to another release, and its headers are not the user's.
bool is_toolkit_folder(const fs::path& folder) {
  std::error_code error;
  const bool nested = folder.filename() == "cccl";
  return fs::exists((nested ? folder.parent_path() : folder) / "driver_types.h", error);
}

void check_architecture(int architecture, const ToolkitInfo& toolkit) {
  if (std::ranges::count(toolkit.architectures, architecture) != 0) {
    return;
  }
  std::vector<std::string> names;
  names.reserve(toolkit.architectures.size());
  for (const int known : toolkit.architectures) {
    names.push_back(fmt::format("sm_{}", known));
  }
  throw Error(fmt::format("NVRTC {}.{} cannot compile for sm_{}; it has {}", toolkit.version / 1000,
                          toolkit.version % 1000 / 10, architecture, listed(names)));
}

// The options for what the goal wants besides PTX.
std::vector<std::string> goal_options(CompileGoal goal, bool debugging, int version) {
  if (debugging) {
    return {};
  }
  if (goal == CompileGoal::signature) {
    // With the macro that -G defines, a source could choose layouts that the real code lacks.
    return {"--device-debug", "--undefine-macro=__CUDACC_DEBUG__"};
  }
  if (goal == CompileGoal::code) {
    return {"--generate-line-info"};
  }
  return version >= 12040 ? std::vector<std::string>{"--minimal"} : std::vector<std::string>{};
}

}  // namespace

Options read_options(const CompileJob& job) {
  Options options;
  std::vector<std::string> folders = job.include_folders;
  for (size_t next = 0; next < job.options.size();) {
    Option option = read_option(job.options, next, nvrtc_rules, "NVRTC");
    if (option.name == "--include-path") {
      folders.push_back(option.value);
    } else if (option.name == "--pre-include") {
      options.pre_includes.push_back(std::move(option));
    } else if (option.name == "--ptxas-options") {
      std::ranges::move(ptxas_options(option), std::back_inserter(options.passed));
    } else {
      options.passed.push_back(std::move(option));
    }
  }
  for (const std::string& folder : folders) {
    const fs::path path = normal_path(fs::path(job.file).parent_path() / folder / "");
    if (!is_toolkit_folder(path.parent_path())) {
      options.include_folders.push_back(path.parent_path());
    }
  }
  return options;
}

std::vector<std::string> command_line(const CompileJob& job, const Options& options,
                                      const Toolkit& toolkit) {
  check_architecture(job.architecture, toolkit.info);
  const bool signature = job.goal == CompileGoal::signature;
  const bool debugging = std::ranges::count(options.passed, "--device-debug", &Option::name) != 0;
  std::vector<std::string> line = goal_options(job.goal, debugging, toolkit.info.version);
  line.push_back(fmt::format("--gpu-architecture={}_{}", job.cubin && !signature ? "sm" : "compute",
                             job.architecture));
  for (const std::string& folder : toolkit.include_folders) {
    line.push_back("--include-path=" + folder);
  }
  if (toolkit.info.version >= 12090) {
    line.emplace_back("--no-cache");  // NVRTC's cache would start the driver in this process
  }
  if (job.assembly) {
    line.emplace_back("--ptxas-options=--verbose");  // for registers, spills and shared memory
  }
  if (std::ranges::count(job.defines, "NDEBUG", &Define::name) != 0) {
    line.emplace_back("--define-macro=NDEBUG");  // assert is defined before any text is read
  }
  for (const Option& option : options.passed) {
    const bool spoils_debug_information =
        option.name == "--dopt" || option.name == "--generate-line-info";
    if (!(signature && spoils_debug_information) &&
        std::ranges::count(line, option.argument()) == 0) {
      line.push_back(option.argument());
    }
  }
  return line;
}

}  // namespace kernelpad::compile
