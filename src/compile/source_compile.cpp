#include "compile/source_compile.h"

#include <algorithm>

#include <fmt/format.h>

#include "compile/assembly/assemble.h"
#include "compile/assembly/ptxas_report.h"
#include "compile/debug/ptx_outline.h"
#include "compile/debug/read_signature.h"
#include "compile/diagnostics.h"
#include "compile/requests.h"
#include "compile/source/kernel_templates.h"
#include "support/names.h"
#include "support/text.h"

namespace kernelpad::compile {
namespace {

std::string first_line(const std::string& message) {
  return message.substr(0, message.find('\n'));
}

// The name in `cannot open source file "name"`.
std::optional<std::string> missing_header(const Diagnostic& diagnostic) {
  constexpr std::string_view label = "open source file \"";
  const size_t at = diagnostic.message.find(label);
  if (at == std::string::npos) {
    return std::nullopt;
  }
  const size_t start = at + label.size();
  return diagnostic.message.substr(start, diagnostic.message.find('"', start) - start);
}

class SourceCompile {
 public:
  SourceCompile(const CompileJob& job, std::string text, const Toolkit& toolkit,
                PrecompiledHeaders& precompiled, CompileResult& result)
      : job_(job),
        toolkit_(toolkit),
        precompiled_(precompiled),
        result_(result),
        options_(read_options(job)),
        sources_(job, std::move(text), options_.include_folders, result.dependencies) {
    for (const Option& option : options_.pre_includes) {
      if (!sources_.pre_include(option.value)) {
        throw CulpritError(option.written, fmt::format("cannot find {}, which {} names",
                                                       option.value, option.name));
      }
    }
    std::vector<std::string> macro_values;
    std::ranges::transform(job.defines, std::back_inserter(macro_values), &Define::value);
    std::ranges::transform(options_.passed, std::back_inserter(macro_values), &Option::value);
    sources_.add_absolute_headers(macro_values);
  }

  void run() {
    compile(true);
    while (find_computed_header()) {
      compile(true);
    }
    if (const std::optional<BadRequest> request = explanation_.bad_request) {
      // A fault in the source, such as an open brace, makes good names fail too.
      compile(false);
      check_compiled();
      throw CulpritError(request->culprit, describe(*request));
    }
    check_compiled();
    result_.instance_symbols = output_.symbols;
    if (job_.goal == CompileGoal::signature) {
      result_.signature = read_signature(output_, job_, sources_, toolkit_);
    } else {
      if (job_.assembly) {
        result_.assembly = read_assembly(output_.cubin, std::move(resources_), toolkit_);
      }
      result_.image = {job_.file, std::move(output_.ptx), std::move(output_.cubin)};
    }
  }

 private:
  void compile(bool requests) {
    Unit unit = make_unit(job_, sources_, options_, toolkit_, {job_.precompile_headers, requests});
    std::optional<ProgramOutput> output;
    if (unit.preamble) {
      output = precompiled_.compile(toolkit_, unit.program, *unit.preamble, result_.log);
      if (!output) {
        unit = make_unit(job_, sources_, options_, toolkit_, {false, requests});
      }
    }
    output_ = output ? std::move(*output) : run_nvrtc(toolkit_, unit.program, result_.log);
    if (job_.assembly) {
      resources_ = read_ptxas_report(output_.log);
      output_.log = without_ptxas_report(output_.log);
    }
    explanation_ = explain(output_, unit, job_, toolkit_);
  }

  // Only NVRTC can tell which file an `#include MACRO` names, and it tells by failing.
  bool find_computed_header() {
    return std::ranges::any_of(explanation_.diagnostics, [&](const Diagnostic& diagnostic) {
      const std::optional<std::string> name = missing_header(diagnostic);
      return name && sources_.add_computed_header(*name, diagnostic.where);
    });
  }

  void check_compiled() {
    if (output_.outcome == Outcome::bad_option) {
      refuse_option();
    }
    std::vector<Diagnostic>& diagnostics = result_.diagnostics;
    diagnostics = explanation_.diagnostics;
    if (output_.outcome == Outcome::compiled) {
      return;
    }
    if (std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) == 0) {
      diagnostics.push_back({Severity::error, {job_.file}, std::string(trimmed(output_.log))});
    }
    const auto count = std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity);
    const auto first = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
    throw Error(
        Status::compile_error,
        fmt::format("{} does not compile: {}{}",
                    std::filesystem::path(job_.file).filename().string(),
                    first_line(first->message),
                    count > 1 ? fmt::format(" (and {})", counted(count - 1, "more error")) : ""));
  }

  // NVRTC does not always say which option it means, so each is tried by itself.
  [[noreturn]] void refuse_option() const {
    const std::string reason = explanation_.diagnostics.empty()
                                   ? std::string(trimmed(output_.log))
                                   : explanation_.diagnostics.front().message;
    for (const Option& option : options_.passed) {
      if (run_nvrtc(toolkit_, {.options = {option.argument()}}, result_.log).log == output_.log) {
        throw CulpritError(option.written,
                           fmt::format("NVRTC refuses {}: {}", option.argument(), reason));
      }
    }
    throw Error("NVRTC refuses these options together: " + reason);
  }

  std::string describe(const BadRequest& request) const {
    if (request.is_type) {
      return fmt::format("'{}' is not a complete type in the source: {}", request.culprit,
                         first_line(request.reason));
    }
    const std::string name(trimmed(request.culprit.substr(0, request.culprit.find('<'))));
    std::string reason = first_line(request.reason);
    if (reason.starts_with("cannot determine which instance")) {
      reason = fmt::format("these arguments do not fit the parameters of {}", name);
    }
    return fmt::format("cannot instantiate '{}': {}; {}", request.culprit, reason, offer());
  }

  std::string offer() const {
    std::vector<std::string> names;
    const PtxOutline outline(output_.ptx);
    for (const auto& [symbol, entry] : outline.entries()) {
      const std::vector<Location> places = outline.sources_of(entry);
      if (places.empty() || is_users_file(places.back().file, toolkit_)) {
        names.push_back(demangled_name(symbol));
      }
    }
    for (const std::string& name : kernel_templates(sources_)) {
      names.push_back(name + "<...>");
    }
    return kernels_on_offer("the source", names);
  }

  const CompileJob& job_;
  const Toolkit& toolkit_;
  PrecompiledHeaders& precompiled_;
  CompileResult& result_;
  Options options_;
  Sources sources_;
  ProgramOutput output_;  // of the last compile
  std::vector<KernelResources> resources_;
  Explanation explanation_;
};

}  // namespace

void compile_source(const CompileJob& job, std::string text, const Toolkit& toolkit,
                    PrecompiledHeaders& precompiled, CompileResult& result) {
  SourceCompile(job, std::move(text), toolkit, precompiled, result).run();
}

}  // namespace kernelpad::compile
